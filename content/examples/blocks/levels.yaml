boards:
  well:                   # what has landed
    size: [10, 20]
    cell: 24
    origin: [160, 24]
    values: &tiles
      empty: {}
      coral: {look: {sprite: tile, tint: "#ff7a66"}}
      mint: {look: {sprite: tile, tint: "#66f0cc"}}
      honey: {look: {sprite: tile, tint: "#ffcf56"}}
      lilac: {look: {sprite: tile, tint: "#b893ff"}}
      sky: {look: {sprite: tile, tint: "#63bcff"}}
      rose: {look: {sprite: tile, tint: "#ff8ccb"}}
      fern: {look: {sprite: tile, tint: "#b0e566"}}
      lit: {look: white}
      ghost: {look: {sprite: outline, alpha: 0.45}}
  air:                    # the falling piece, and where it would land
    {size: [10, 20], cell: 24, origin: [160, 24], layer: 1, values: *tiles}
  preview:
    {size: [4, 2], cell: 24, origin: [432, 84], values: *tiles}

levels:
  marathon:
    background: dusk
    place:
      - {type: panel, at: [280, 264], with: {shape: {box: [252, 492]}}}
      - type: panel
        at: [280, 264]
        with: {shape: {box: [240, 480]}, look: {sprite: square, fit: tile}}
      - {type: panel, at: [80, 104], with: {shape: {box: [124, 172]}}}
      - {type: label, at: [80, 46], with: {look: {text: SCORE}}}
      - {type: figure, at: [80, 74], with: {look: {text: "{game.score:06}"}}}
      - {type: label, at: [80, 130], with: {look: {text: BEST}}}
      - {type: figure, at: [80, 158], with: {look: {text: "{saved.best:06}"}}}
      - {type: panel, at: [480, 88], with: {shape: {box: [124, 140]}}}
      - {type: label, at: [480, 46], with: {look: {text: NEXT}}}
      - {type: panel, at: [480, 260], with: {shape: {box: [124, 172]}}}
      - {type: label, at: [480, 202], with: {look: {text: SPEED}}}
      - {type: figure, at: [480, 230], with: {look: {text: "{stage()}"}}}
      - {type: label, at: [480, 286], with: {look: {text: LINES}}}
      - {type: figure, at: [480, 314], with: {look: {text: "{game.lines}"}}}
      - {type: figure, at: [80, 470], with: {look: {text: "STACK\nFALL", size: 24, color: gold}}}
