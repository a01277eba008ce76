screens:
  page:
    abstract: true
    background: hall
    music: clubhouse
    vars: {hint: "''"}
    menu:
      step: [0, 28]
      look: {size: 16, color: "#b8d0f0", shadow: "#04102c"}
      selected: {color: "#ffd030", glow: 4, pulse: 1.2, pulse_alpha: 0.15}

  title:
    extends: page
    place:
      - {type: title_ball, at: [76, 140]}
    texts:
      - {text: PING, at: [108, 56], size: 40, color: "#ff6858", outline: "#04102c"}
      - {text: "-", at: [202, 56], size: 24, outline: "#04102c"}
      - {text: PONG, at: [296, 56], size: 40, color: "#ffd030", outline: "#04102c"}
      - {sprite: bat, at: [56, 156], angle: 20}
      - {sprite: yellow_bat, at: [344, 156], angle: -20}
      - &hint {text: "{level.hint}", at: [200, 378], size: 8, shadow: "#04102c"}
    menu:
      at: [200, 198]
      step: [0, 25]
      items:
        - text: 1 PLAYER
          focus: {set: {level.hint: "'A MATCH AGAINST THE COMPUTER'"}}
          do: {screen: opponents}
        - text: 2 PLAYERS
          focus:
            set:
              level.hint: keys(p1_up) + ' ' + keys(p1_down) + ' AGAINST ' + keys(p2_up) + ' ' + keys(p2_down)
          do: {play: versus}
        - text: CROWD
          focus: {set: {level.hint: "'A MINUTE TO TOSS 360 BALLS THROUGH THE HOOP'"}}
          do: {play: crowd}
        - text: SOLO
          focus: {set: {level.hint: "'ONE BALL, FOUR WALLS, NOTHING TO DO'"}}
          do: {play: solo}
        - text: RESULTS
          focus: {set: {level.hint: "'MATCHES WON AND LOST'"}}
          do: {screen: results}
        - text: SCORES
          focus: {set: {level.hint: "'THE MOST HOOPS IN CROWD'"}}
          do: {screen: scores}
        - text: LEAVE
          focus: {set: {level.hint: "''"}}
          do: {go: leave}

  opponents:
    extends: page
    texts:
      - {text: YOUR OPPONENT, at: [200, 56], size: 24, color: "#ffd030", outline: "#04102c"}
      - {sprite: yellow_bat, at: [200, 136], angle: -20}
      - *hint
      - {text: "WON {saved.wins[0]}  LOST {saved.losses[0]}", at: [200, 233], size: 8, color: "#88a8d8"}
      - {text: "WON {saved.wins[1]}  LOST {saved.losses[1]}", at: [200, 279], size: 8, color: "#88a8d8"}
      - {text: "WON {saved.wins[2]}  LOST {saved.losses[2]}", at: [200, 325], size: 8, color: "#88a8d8"}
    menu:
      at: [200, 214]
      step: [0, 46]
      start: game.strength - 1
      items:
        - each: [1, 2, 3]
          text: "{['ROOKIE   ★☆☆', 'PRO      ★★☆', 'CHAMPION ★★★'][it - 1]}"
          focus:
            set:
              level.hint: >-
                ['SLOW TO START, AND EASY TO WRONG-FOOT', 'STEADY UNTIL THE BALL GETS FAST',
                'QUICK, AND AIMS WHERE YOU ARE NOT'][it - 1]
          do:
            - set: {game.strength: it}
            - play: match

  result:
    abstract: true
    extends: page
    background: black
    dim: 0.88
    music: silence
    texts:
      - text: "{level.verdict}"
        at: [200, 70]
        size: 24
        color: "'#ff6858' if game.score > game.score2 else '#ffd030'"
        outline: black
      - {text: "{game.score}-{game.score2}", if: not game.is_crowd, at: [200, 126], size: 48, outline: black}
      - {text: "{game.score} HOOP{'' if game.score == 1 else 'S'}", if: game.is_crowd, at: [200, 150], size: 32, outline: black}
      - {text: "BEST {max(game.high_score, game.score)}", if: game.is_crowd, at: [200, 200], color: "#70ffd0", outline: black}
      - {text: "{standing(saved.latest[0][0])}", if: &was_match not game.is_crowd and saved.latest, at: [200, 180], size: 8, color: "#70ffd0"}
      - {text: LATEST MATCHES, if: *was_match, at: [200, 208], size: 8, color: "#88a8d8"}
    rules:
      - {on: start, if: not game.is_crowd, do: {list_latest: {top: 226, most: 5}}}
    menu:
      at: [200, 330]
      items:
        - {text: REMATCH, if: not game.is_crowd, do: {go: restart}}
        - {text: TITLE, if: not game.is_crowd, do: {go: quit}}
        - {text: OK, if: game.is_crowd, do: {go: next}}

  won:
    extends: result
    vars: {verdict: "'TIME UP' if game.is_crowd else 'PLAYER 1 WINS' if game.score > game.score2 else 'PLAYER 2 WINS'"}
    rules:
      - {on: start, do: {sound: win}}
      - on: every 0.25
        do:
          particles:
            at: [200, -10]
            area: [400, 0]
            color: [tomato, gold, springgreen, deepskyblue, white]
            mix: true
            speed: 50
            gravity: 110
            life: 3.5

  game_over:
    extends: result
    vars: {verdict: "'COMPUTER WINS'"}
    rules:
      - {on: start, do: {sound: lose}}

entities:
  title_ball:
    shape: {circle: 7}
    look: {color: white, shaded: true, layer: 110}
    trail: {type: streak, every: 0.016}
    rules:
      - on: tick
        do:
          - let: {swing: abs(time() % 2 - 1)}
          - set: {self.position: [320 - 240 * swing, 142 - 180 * swing * (1 - swing)]}
