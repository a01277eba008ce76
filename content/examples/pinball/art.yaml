format: 1

backgrounds:
  cabinet:
    - gradient: ["#05030f", "#120828"]
    - {stars: 160, layer: -2, opacity: 0.6}

sprites:
  plunger:
    palette: {r: "#ff3c8c", w: white, g: slategray}
    scale: 4
    origin: [3, 2.5]
    rows: |
      wwwwww
      rrrrrr
      rrrrrr
      ..gg..
      .wwww.
      ..gg..
      .wwww.
      ..gg..
      .wwww.
      ..gg..
      .wwww.
      ..gg..
      .wwww.
      ..gg..
      .wwww.
      ..gg..
      .wwww.
      ..gg..
      .wwww.
      ..gg..
      .wwww.
      ..gg..
      .wwww.
  rocket:
    palette: {w: "#b8a8f0", d: "#8070c8", b: "#38d8ff", r: "#ff3c8c", y: gold, o: orangered}
    scale: 5
    rows: |
      .....r.....
      ....rrr....
      ...rrrrr...
      ...wwwwd...
      ..wwwwwwd..
      ..wwbbbwd..
      ..wwbbbwd..
      ..wwwwwwd..
      ..wwwwwwd..
      .rwwwrwwdr.
      rrwwwrwwdrr
      rr.wwrwd.rr
      r...yyy...r
      ....oyo....
      ....oyo....
      .....o.....

particles:
  sparks: {count: 10, color: [white, gold, hotpink], size: 4, life: 0.35, additive: true}
  comet: {color: "#38d8ff", shape: circle, size: 12, end_size: 2, life: 0.2, speed: 0}

sounds:
  thump: {wave: triangle, pitch: 140, slide: -12, noise: 0.3, length: 0.08}
  ding: {instrument: bell, pitch: E6, length: 0.25, vary: 3, volume: 0.6}
