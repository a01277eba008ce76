backgrounds:
  dusk:
    - gradient: ["#120d2e", "#35205e", "#8a3f6e"]
    - {stars: 70, scroll: [0, 6]}

sprites:
  tile:                   # grey, for the boards to tint
    scale: 2
    palette: {w: white, l: "#e4e4e4", m: "#cdcdcd", d: "#8a8a8a", k: "#3a3a3a"}
    rows: |
      .wwwwwwwww..
      wwllllllllmk
      wlwwmmmmmmdk
      wlwmmmmmmmdk
      wlmmmmmmmmdk
      wlmmmmmmmmdk
      wlmmmmmmmmdk
      wlmmmmmmmmdk
      wlmmmmmmmmdk
      wlmmmmmmmddk
      .mddddddddkk
      ..kkkkkkkkk.
  outline:
    scale: 2
    rows: |
      .#########..
      #.........#.
      #.........#.
      #.........#.
      #.........#.
      #.........#.
      #.........#.
      #.........#.
      #.........#.
      #.........#.
      .#########..
      ............
  square:
    scale: 3
    palette: {a: "#130f2b", b: "#191438"}
    rows: |
      aaaaaaab
      aaaaaaab
      aaaaaaab
      aaaaaaab
      aaaaaaab
      aaaaaaab
      aaaaaaab
      bbbbbbbb
  frame:
    scale: 2
    border: 3
    palette: {l: "#8f7fe0", d: "#453a8a", k: "#130f2b"}
    rows: |
      .lllll.
      ldddddl
      ldkkkdl
      ldkkkdl
      ldkkkdl
      ldddddl
      .lllll.

particles:
  sparks: {count: 40, color: [white, gold, hotpink], area: [220, 16], speed: 130, gravity: 300}

sounds:
  cleared: {notes: C5 E5 G5 C6, length: 0.25, duty: 0.25}
