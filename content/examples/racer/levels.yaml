format: 1

levels:
  circuit:
    field: [0, 0, 2560, 1760]
    background: meadow
    cameras:
      - {follow: car, seat: 1, view: [0, 0, 478, 540]}
      - {follow: car, seat: 2, view: [482, 0, 478, 540]}
      - {at: [1280, 880], zoom: 0.06, view: [403, 426, 154, 106], shows: [map_line, blip],
         background: "#14281c"}
    vars:
      racing: false
      width: 130
      tarmac: {grip: 0.15, drag: 1}     # grip is the share of a skid that each tick takes away
      grass: {grip: 0.03, drag: 3}
      corners: [[700, 1500], [1100, 1500], [1500, 1500], [1900, 1500], [2250, 1400], [2300, 1050],
                [1900, 930], [1880, 640], [2200, 570], [2250, 250], [1850, 200], [1500, 250],
                [1400, 600], [1350, 950], [1000, 1000], [900, 650], [800, 300], [450, 220],
                [220, 450], [330, 900], [220, 1480]]
      path: rounded(rounded(rounded(level.corners)))
    place:
      - {type: car, at: [820, 1470]}
      - type: car
        at: [820, 1530]
        vars: {dashboard_at: [494, 12]}
        with: {seat: 2, look: {sprite: blue_car, color: dodgerblue}}
      - type: scenery
        at: [875, 1500]
        with: {shape: {box: [32, 128]}, look: {sprite: chequers, fit: tile}}
    map:
      cell: [80, 80]
      legend:
        T: tree
        t: {type: tree, with: {look: {sprite: bush}}}
        f: {type: scenery, with: {look: {sprite: flowers}}}
        S: {type: scenery, with: {shape: {box: [80, 52]}, solid: true, look: {sprite: stand}}}
      rows: |
        t.f..TT.tt.....T.....T..fT......
        f........TTt...f.ff.............
        ............T................t..
        tT............T.f.............Tt
        ............T.T...............f.
        ............fT.T....Tf.TT.....f.
        .....f.......................tf.
        ......Tf.....T.....T..........f.
        .T...T..t..........fff......f.ff
        .T......ft.........tT......Tff..
        .T....f............tT......T..Tt
        .......fTt..........tf.......fff
        .T....T.............t...........
        tf....tT.t.T...........T......Tt
        .....f..ft...fT..T....T..Tt...t.
        .......TTTTT..T.fff..fTfT......f
        T....Tf..f...f.....t..T.........
        f..............................t
        .T..............................
        .............................T.T
        T.TTT...SSSSSSS.........TT.T....
        ..T...T...........Tf..tTt..fffff
