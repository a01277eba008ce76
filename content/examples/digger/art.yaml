sprites:
  digger:
    palette:
      {y: "#ffc933", Y: "#fff0a0", o: "#d98a1f", w: white, s: "#ffc9a0", h: "#7a3b1d", k: black,
       r: "#f0523f", b: "#3f7df0", t: "#b9803f", g: "#d5dde8"}
    scale: 2
    fps: 4
    rows:
      - |
        .....yyyyy......
        ....yYYyyyy.....
        ...yYyyyyyyww...
        ...yyyyyyyyww...
        ..oooooooooooo..
        ....hsssksk..gg.
        ....hsssksk.g.tg
        ....hsssssss..tg
        .....ssssss..t.g
        ....rrbrrbr.t...
        ...rrrbbbbrst...
        ...ssbbbbbbs....
        .....bbbbbb.....
        .....bb..bb.....
        .....bb..bb.....
        ....ttt..ttt....
      - |
        ................
        .....yyyyy......
        ....yYYyyyy.....
        ...yYyyyyyyww...
        ...yyyyyyyyww...
        ..oooooooooooo..
        ....hsssksk..gg.
        ....hsssksk.g.tg
        ....hsssssss..tg
        .....ssssss..t.g
        ....rrbrrbr.t...
        ...rrrbbbbrst...
        ...ssbbbbbbs....
        .....bbbbbb.....
        .....bb..bb.....
        ....ttt..ttt....
  dirt:
    palette: {a: "#6b4029", b: "#58321f", c: "#825235"}
    rows: |
      aaaaaaaaaaaaaaaa
      aaaaaaaaaaaaacaa
      aabaaaaaaaaaaaaa
      aaaaaabaaaaaaaaa
      aaccaaaacaaaaaaa
      aacaabaaaaaaaaaa
      abbaaaaaaaaaccaa
      aaaaaaaaaaaaaaaa
      aaaaaabbaaaaaaaa
      baaabbaaaaaaaaaa
      bbaaaaaccaaaaaaa
      baaaaaccacaaaabb
      accaaabbaaaaaacc
      baaaaaaaaaaaaaaa
      aaaaaaaaaaaaaaaa
      aaaaaaabbaaaaaaa
  rock:
    palette: {w: "#eef0f6", l: "#bcc0d0", m: "#9094aa", d: "#62657e", k: "#2b2838"}
    rows: |
      .....kkkkkk.....
      ...kkllllmmkk...
      ..kllwwllmmmmk..
      .kllwwlllmmmmdk.
      .klwlllmmmmmmdk.
      klllllmmmmdmmddk
      klllmmmmmmmdmddk
      kllmmmmmmmmmmddk
      klmmmdmmmmmmdddk
      kmmmmmdmmmmmdddk
      kmmmmmmmmmmddddk
      .kmmmmmmmdddddk.
      .kdmmmmdddddddk.
      ..kddddddddddk..
      ...kkddddddkk...
      .....kkkkkk.....
  gem:
    palette: {w: white, l: "#8cffe6", m: "#2fd6c0", d: "#14909a", k: "#0b4450"}
    fps: 3
    rows:
      - |
        ................
        ................
        ....kkkkkkkk....
        ...kwwllllmmk...
        ..kwwllllllmmk..
        .kwwllllllllmmk.
        kllllwwwwwwmmmmk
        kmmmmlllllmddddk
        .kmmmlllllmdddk.
        ..kmmmlllmdddk..
        ...kmmlllmddk...
        ....kmmllddk....
        .....kmlldk.....
        ......kldk......
        .......kk.......
        ................
      - |
        ................
        ................
        ....kkkkkkkk....
        ...kwwllllmmk...
        ..kwwlwwlllmmk..
        .kwwlwwlllllmmk.
        kllllwwwwwwmmmmk
        kmmmmlwwllmddddk
        .kmmmlwwllmdddk.
        ..kmmmlllmdddk..
        ...kmmlllmddk...
        ....kmmllddk....
        .....kmlldk.....
        ......kldk......
        .......kk.......
        ................
  brick:
    palette: {l: "#8d6bb0", m: "#6c4d92", d: "#503873", k: "#281b3d"}
    rows: |
      llllllllllllllmk
      lmmmmmmmmmmmmmdk
      lmmmmmmmmmmmmmdk
      lmmmmmmmmmmmmmdk
      lmmmmmmmmmmmmmdk
      lmmmmmmmmmmmmmdk
      mddddddddddddddk
      kkkkkkkkkkkkkkkk
      llllllmkllllllll
      mmmmmmdklmmmmmmm
      mmmmmmdklmmmmmmm
      mmmmmmdklmmmmmmm
      mmmmmmdklmmmmmmm
      mmmmmmdklmmmmmmm
      dddddddkmddddddd
      kkkkkkkkkkkkkkkk
  bedrock:
    palette: {l: "#55627f", m: "#3b4660", d: "#2b3349", k: "#171b2b"}
    rows: |
      lllllllk
      lmmmmmdk
      lmlmmmdk
      lmmmmmdk
      lmmmmmdk
      lmmmmldk
      lddddddk
      kkkkkkkk
  door:
    palette: {f: "#e0b040", r: "#8f2a35", k: "#40141e", g: "#45e07a", w: "#e0ffe8"}
    animations: {shut: 0, open: {frames: [1, 2], fps: 5}}
    rows:
      - |
        ..ffff..
        .frrrrf.
        frrkkrrf
        frkkkkrf
        frkkkkrf
        frkkkkrf
        frkkkkrf
        ffffffff
      - |
        ..ffff..
        .fggggf.
        fggwwggf
        fgwwwwgf
        fgwwwwgf
        fgwwwwgf
        fgwwwwgf
        ffffffff
      - |
        ..ffff..
        .fwwwwf.
        fwwggwwf
        fwggggwf
        fwggggwf
        fwggggwf
        fwggggwf
        ffffffff

particles:
  crumbs: {count: 6, color: "#a06a42", speed: 70, life: 0.3, gravity: 400, area: [20, 20]}
  glitter: {count: 14, color: [white, aquamarine], speed: 120, life: 0.4, additive: true}
  blast: {count: 50, color: [white, gold, orangered], shape: circle, size: 12, end_size: 2}

sounds:
  scrape: {wave: noise, pitch: 900, length: 0.05, volume: 0.25, vary: 2}
  thud: {wave: noise, pitch: 140, slide: -12, length: 0.1, volume: 0.4, vary: 2}
