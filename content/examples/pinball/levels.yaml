format: 1

levels:
  table:
    background: cabinet
    vars:
      serve: [416, 620]                 # where each ball starts
      rails:
        - [[20, 720], [20, 480], [46, 460], [20, 410], [20, 226], [23, 190], [32, 156],
           [48, 123], [68, 94], [94, 68], [123, 48], [156, 32], [190, 23], [226, 20],
           [262, 23], [296, 32], [329, 48], [358, 68], [384, 94], [404, 123], [420, 156],
           [429, 190], [432, 226], [432, 720]]
        - [[400, 720], [400, 480], [374, 460], [400, 410], [400, 200]]   # the plunger's lane
        - [[56, 520], [56, 594], [126, 632]]                             # down to the flippers
        - [[364, 520], [364, 594], [294, 632]]
        - [[108, 57], [144, 96], [144, 130]]                             # between the lanes
        - [[188, 96], [188, 130]]
        - [[232, 96], [232, 130]]
        - [[276, 96], [276, 130]]
    place:
      - {type: plunger, at: [416, 640]}
      - {type: gate, at: [400, 200]}
      - {type: flipper, at: [126, 640]}
      - {type: flipper, at: [294, 640], vars: {button: right, lowered: 152, raised: 208}}
      - {type: slingshot, at: [90, 576]}
      - {type: slingshot, at: [330, 576], vars: {side: -1}}
      - {type: bumper, at: [158, 204]}
      - {type: bumper, at: [262, 204]}
      - {type: bumper, at: [210, 284]}
      - {type: lane, at: [166, 114]}
      - {type: lane, at: [210, 114]}
      - {type: lane, at: [254, 114]}
      - {type: target, at: [60, 280], with: {rotation: 20}}
      - {type: target, at: [70, 253], with: {rotation: 20}}
      - {type: target, at: [360, 280], with: {rotation: -20}}
      - {type: target, at: [350, 253], with: {rotation: -20}}

      # The painted playfield.
      - type: decal
        at: [226, 226]
        with: {shape: {circle: 206}, look: {color: "#341870", layer: -4}}
      - type: decal
        at: [226, 473]
        with: {shape: {box: [412, 494]}, look: {color: "#341870", gradient: "#0c0830", layer: -4}}
      - type: decal
        at: [210, 232]
        with: {shape: {circle: 96}, look: {color: "#5430a8", hollow: true, outline_width: 3}}
      - type: decal
        at: [210, 430]
        with: {shape: {circle: 62}, look: {color: "#b03088", gradient: "#281460"}}
      - {type: decal, at: [210, 430], with: {look: {sprite: rocket}}}
      - type: decal
        at: [210, 540]
        with: {look: {text: "×{game.times}", size: 24, color: gold, glow: 6}}
      - type: decal
        at: [222, 74]
        with: {look: {text: "LIGHT ALL THREE", size: 8, color: gold}}
      - type: decal
        at: [72, 314]
        with: {look: {text: "JACKPOT", size: 8, color: springgreen}}
      - type: decal
        at: [348, 314]
        with: {look: {text: "JACKPOT", size: 8, color: springgreen}}

      # The scoreboard.
      - type: decal
        at: [540, 360]
        with:
          shape: {box: [176, 680]}
          look: {color: "#140c34", outline: "#5430a8", outline_width: 3, rounded: 12}
      - type: decal
        at: [540, 88]
        with: {look: {text: "STAR\nPORT", size: 32, color: hotpink, glow: 8}}
      - {type: decal, at: [540, 180], with: {look: {text: "SCORE", size: 16, color: skyblue}}}
      - type: decal
        at: [540, 212]
        with: {look: {text: "{game.score:06}", size: 24, color: gold, glow: 4}}
      - {type: decal, at: [540, 276], with: {look: {text: "BALL", size: 16, color: skyblue}}}
      - type: decal
        at: [540, 308]
        with: {look: {text: "{game.ball}/3", size: 24, color: white, glow: 4}}
      - {type: decal, at: [540, 372], with: {look: {text: "BONUS", size: 16, color: skyblue}}}
      - type: decal
        at: [540, 404]
        with: {look: {text: "{game.bonus}", size: 24, color: springgreen, glow: 4}}
      - {type: decal, at: [540, 468], with: {look: {text: "BEST", size: 16, color: skyblue}}}
      - type: decal
        at: [540, 500]
        with: {look: {text: "{saved.best:06}", size: 24, color: hotpink, glow: 4}}
      - type: decal
        at: [540, 630]
        with: {look: {text: "{keys(left)} {keys(right)} FLIPPERS\n\nHOLD {keys(fire)}\nTO LAUNCH", size: 8, color: skyblue}}
