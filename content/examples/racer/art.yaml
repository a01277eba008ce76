format: 1

backgrounds:
  meadow:
    - {sprite: turf, fit: tile, layer: -8}

sprites:
  red_car:
    palette: {c: "#f03030", d: "#981818", w: white, k: "#101014", g: "#90d8f8"}
    scale: 2
    rows: |
      ..kkkk......kkk...
      d.kkkk......kkk..w
      dd.dccccd....k...w
      ddccccccccccccc..w
      ddwwwkgggwwwwwcccw
      ddwwwkgggwwwwwcccw
      ddccccccccccccc..w
      dd.dccccd....k...w
      d.kkkk......kkk..w
      ..kkkk......kkk...
  blue_car:
    extends: red_car
    palette: {c: "#38a0ff", d: "#1858b8", w: gold}
  turf:
    palette: {a: "#4c9c44", b: "#46923f"}
    scale: 80
    rows: |
      ab
      ba
  chequers:
    palette: {w: white, k: "#101014"}
    scale: 8
    rows: |
      wk
      kw
  cones:                                # stretched over a checkpoint, with a cone at each end
    palette: {o: darkorange, w: white}
    scale: 3
    border: [4, 0, 4, 0]
    rows: |
      .oo...oo.
      owwo.owwo
      owwo.owwo
      .oo...oo.
  tree:
    palette: {l: "#58b848", m: "#2c8038", d: "#1c5c30", s: "#387834"}
    scale: 4
    rows: |
      ......m...........
      .....mmmm..d......
      ....mmlmmmmdd.....
      ..mllllmmmmmmd....
      .mmllllllmmmmds...
      .mllllllmmmmmdss..
      .mmlllllllmmmddss.
      .mmllllllmmmdddds.
      .mmllllmlmmmmmddss
      .mmmmlmlmmmmdddsss
      .mmmmmmmmmmdddssss
      .dmmmmmmmmmdddssss
      ..dddddmddddddsss.
      ...sdddddddddssss.
      ....sddddssdssss..
      .....sdsssssssss..
      ......ssssssss....
      ........ssss......
  bush:
    extends: tree
    palette: {l: "#e8c050", m: "#c88830", d: "#905820"}
    scale: 3
  flowers:
    palette: {w: white, y: gold, g: "#2c8038"}
    scale: 3
    rows: |
      ..w.......
      ..g....y..
      .......g..
      y.........
      g....w....
      .....g....
  stand:
    palette: {r: crimson, y: gold, b: skyblue, p: pink, w: white, g: "#585c68", d: "#30343c"}
    scale: 4
    rows: |
      wwwwwwwwwwwwwwwwwwww
      pgygpgwgbgygbgpgpgyg
      dddddddddddddddddddd
      pgpgbgbgygwgwgpgpgrg
      dddddddddddddddddddd
      ygygrgpgrgrgbgygwgrg
      dddddddddddddddddddd
      rrwwrrwwrrwwrrwwrrww
      rrwwrrwwrrwwrrwwrrww
      rrwwrrwwrrwwrrwwrrww
      rrwwrrwwrrwwrrwwrrww
      rrwwrrwwrrwwrrwwrrww
      dddddddddddddddddddd

particles:
  dust: {color: tan, shape: circle, size: 8, end_size: 20, life: 0.5}
  sparks: {count: 8, color: [white, gold], size: 3, life: 0.3, additive: true}

sounds:
  beep: {pitch: A4, length: 0.25, sustain: 0.6, volume: 0.5}
