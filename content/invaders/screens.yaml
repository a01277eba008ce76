screens:
  title:
    background: garden
    music: overture
    texts:
      - {text: NIGHT SWARM, at: [400, 104], size: 48, color: "#ffe27a", outline: "#3a1a60", shadow: "#8f55d6"}
      - {sprite: beetle, at: [190, 210], scale: 2}
      - {sprite: hornet, at: [330, 210], scale: 2}
      - {sprite: moth, at: [470, 214], scale: 2}
      - {sprite: dragonfly, at: [615, 210], scale: 2}
      - {text: "10", at: [190, 264], color: springgreen}
      - {text: "20", at: [330, 264], color: gold}
      - {text: "30", at: [470, 264], color: violet}
      - {text: "???", at: [615, 264], color: cyan}
      - {text: "BEST {game.high_score:06}", at: [400, 484], color: "#9fb0e8", shadow: black}
      - {sprite: lantern, at: [400, 548], glow: 10}
      - {text: "{keys(left)} {keys(right)} MOVE   {keys(fire)} SHOOT", at: [400, 586], font: small}
    menu:
      at: [400, 340]
      look: {size: 24, shadow: black}
      selected: {color: gold, glow: 6, pulse: 1.2, pulse_alpha: 0.3}
      items:
        - {text: PLAY, do: {play: garden}}
        - {text: SCORES, do: {screen: scores}}
        - {text: LEAVE, do: {go: leave}}
