screens:
  title:
    background: belt
    music: far_off
    place:
      - {type: rock, at: [110, 120]}
      - {type: rock, at: [690, 430]}
      - {type: rock, at: [150, 470], vars: {size: 2}}
      - {type: rock, at: [660, 90], vars: {size: 2}}
      - {type: rock, at: [560, 320], vars: {size: 1}}
      - {type: rock, at: [230, 300], vars: {size: 1}}
    texts:
      - {text: ROCK DRIFT, at: [400, 130], size: 64, color: "#ffd9a0", outline: "#5a2d1e", shadow: "#c2542d"}
      - {sprite: ship, at: [400, 236], angle: -90, scale: 2}
      - {text: "BEST {game.high_score:06}", at: [400, 474], color: "#8fa3d9", shadow: black}
      - text: "{keys(left)} {keys(right)} TURN   {keys(up)} THRUST   {keys(down)} WARP   {keys(fire)} SHOOT"
        at: [400, 556]
        font: small
        shadow: black
    menu:
      at: [400, 326]
      look: {size: 24, shadow: black}
      selected: {color: "#6ee7ff", glow: 6, pulse: 1.2, pulse_alpha: 0.3}
      items:
        - {text: PLAY, do: {play: belt}}
        - {text: SCORES, do: {screen: scores}}
        - {text: LEAVE, do: {go: leave}}
