backgrounds:
  table:
    - color: "#0a0e1c"
    - {sprite: rail, fit: tile_x, offset: [0, 60], layer: 3}
    - {sprite: rail, fit: tile_x, offset: [0, 388], layer: 3}
  hall:
    - gradient: ["#081838", "#124890", "#0a2450"]
    - {sprite: dots, scroll: [10, 10], opacity: 0.07}
  toybox:
    - gradient: ["#100828", "#2c1450"]
    - {sprite: dots, scroll: [0, -6], opacity: 0.05}

sprites:
  racket:
    palette: {w: white, l: "#e8e8e8", m: "#b8b8b8", d: "#686868"}
    scale: 2
    rows: |
      .dml.
      ddmlw
      dmllw
      dmllw
      dmllw
      dmllw
      dmllw
      dmllw
      dmllw
      dmllw
      dmllw
      ddmmw
      dwwww
      dwwww
      ddmmw
      dmllw
      dmllw
      dmllw
      dmllw
      dmllw
      dmllw
      dmllw
      dmllw
      dmllw
      ddmlw
      .dml.

  bat:
    palette: {r: "#f04030", d: "#b82820", h: "#ff9080", e: "#f8dca0", w: "#d8a860", W: "#986830"}
    scale: 2
    rows: |
      .........eeee.........
      ......eeeeeeeeee......
      .....eerrrrrrrree.....
      ....eerrrrrrrrrree....
      ...errrhhrrrrrrrrre...
      ..eerrhhhrrrrrrrrree..
      .eerrhhhrrrrrrrrrrree.
      .errhhhrrrrrrrrrrrrre.
      .errhhrrrrrrrrrrrrrre.
      eerrrrrrrrrrrrrrrrrree
      eerrrrrrrrrrrrrrrrrree
      eerrrrrrrrrrrrrrrrrree
      eerrrrrrrrrrrrrrrrrdee
      eerrrrrrrrrrrrrrrrrdee
      eerrrrrrrrrrrrrrrrrdee
      .errrrrrrrrrrrrrrrdde.
      .errrrrrrrrrrrrrrddde.
      .eerrrrrrrrrrrrrdddee.
      ..eerrrrrrrrrrrdddee..
      ...errrrrrrrrrdddde...
      ....eerrrrrdddddee....
      .....eeddddddddee.....
      ......eeeeeeeeee......
      ........eeeeeW........
      ........eewwWW........
      ........eewwWW........
      ........eewwWW........
      ........eewwWW........
      ........eewwWW........
      ........eewwWW........
      ........eewwWW........
      ........eewwWW........
      ........eewwWW........
      .........ewwW.........

  yellow_bat:
    extends: bat
    palette: {r: "#ffc820", d: "#d09010", h: "#fff0a0"}

  dots:
    scale: 4
    rows: |
      .##.........
      ####........
      ####........
      .##.........
      ............
      ............
      .......##...
      ......####..
      ......####..
      .......##...
      ............
      ............

  rail:
    palette: {w: "#c8d4ec", m: "#7080a8", d: "#384260", k: "#10141f"}
    scale: 2
    rows: |
      wwwwwwwwwwwwwwwwwwwd
      mmmmmmmmmmmmmmmmmmmd
      mmmmmmmmmmmmmmmmmmmd
      dddddddddddddddddddk

  mesh:
    palette: {w: white, g: "#a8b8d0", s: "#0e3c78"}
    rows: |
      g.ww.gsss
      .gwwg.sss

entities:
  table_top:
    shape: {box: [384, 320]}
    look: {color: "#1c68c0", gradient: "#124488", outline: "#e8f0ff", outline_width: 3, layer: -3}
  centre_line:
    shape: {box: [384, 2]}
    look: {color: "#e8f0ff", alpha: 0.45, layer: -2}
  net:
    shape: {box: [9, 320]}
    look: {sprite: mesh, fit: tile_y, layer: -1}
