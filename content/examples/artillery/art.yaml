backgrounds:
  dusk:
    - gradient: ["#141a45", "#45397c", "#c4608a", "#ffb070", "#ffd9a0"]
    - {stars: 50, size: 1}
    - {sprite: cloud, offset: [120, 110], opacity: 0.3}
    - {sprite: cloud, offset: [560, 80], opacity: 0.2}
    - {sprite: cloud, offset: [400, 160], opacity: 0.35}
    - {sprite: peaks, fit: tile_x, offset: [0, 210]}
    - {sprite: haze, fit: tile_x, offset: [0, 320]}

sprites:
  tank:                       # in greys, for each gun to tint
    scale: 2
    palette: {w: white, l: "#d0d0d0", d: "#909090", k: "#282828", o: "#787878"}
    rows: |
      .....wwww.....
      ....wllllw....
      ....llllld....
      .wwwwwwwwwwww.
      wlllllllllllld
      .kkkkkkkkkkkk.
      kokkokkkkokkok
      .kkkkkkkkkkkk.
  barrel:
    scale: 2
    origin: [0, 1]
    palette: {w: white, d: "#909090"}
    rows: |
      wwwwwwwwww
      ddddddddww
  cloud:
    scale: 5
    rows: |
      ..........#####...........
      .......##########..###....
      ...#####################..
      ##########################
      ....##############........
  peaks:
    scale: 5
    palette: {m: "#7a5590", s: "#e0b4cc"}
    rows: |
      ................................................................................
      ................................................................................
      ....................................................ss..........................
      ...................................................ssss.........................
      ...................................................sssss........................
      .....ss...........................................ssssss........................
      ....sssssss.........ss...........................ssssssss.......................
      ....msmsmsmsm....smsmsm..........................smsmsmsms......................
      ...mmmmmmmmmm.mmmmmmmmm.........................mmmmmmmmmm......................
      ..mmmmmmmmmmmmmmmmmmmmmm.............m.........mmmmmmmmmmmm.....................
      ..mmmmmmmmmmmmmmmmmmmmmmm............mmmm.....mmmmmmmmmmmmmm.........m..........
      .mmmmmmmmmmmmmmmmmmmmmmmm...........mmmmmmmm..mmmmmmmmmmmmmm......mmmm..........
      mmmmmmmmmmmmmmmmmmmmmmmmmm.........mmmmmmmmmmmmmmmmmmmmmmmmmm..mmmmmmmm.........
      mmmmmmmmmmmmmmmmmmmmmmmmmmm........mmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmm.......m
      mmmmmmmmmmmmmmmmmmmmmmmmmmmm......mmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmm.......m
      mmmmmmmmmmmmmmmmmmmmmmmmmmmm.....mmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmm...mm
      mmmmmmmmmmmmmmmmmmmmmmmmmmmmm...mmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmm
      mmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmm
      mmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmm
      mmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmm
      mmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmm
      mmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmm
  haze: {scale: 60, palette: {m: "#7a5590"}, rows: "m\nm\nm\nm"}

particles:
  smoke: {shape: circle, color: [white, "#d8c0d8"], size: 4, end_size: 2, speed: 3, life: 1.6, vary: 0}
  fireball:
    count: 36
    shape: circle
    color: [white, gold, orangered, "#402830"]
    size: 20
    end_size: 6
    speed: 130
    drag: 3
  clods:
    count: 40
    color: ["#8a5a3c", "#4f9a45", "#54362f"]
    mix: true
    speed: 260
    angle: -90
    spread: 130
    gravity: 500
    life: 1.1
  shock: {shape: ring, count: 1, speed: 0, size: 20, end_size: 120, vary: 0, life: 0.3}
