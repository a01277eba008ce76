particles:
  rubble: {count: 8, color: ["#d9a05c", "#9a5a30"], mix: true, size: 7, life: 0.7, speed: 80, gravity: 900, area: [24, 12]}
  shards: {count: 12, color: [white, lightskyblue], size: 4, life: 0.4, speed: 170, angle: -90, spread: 150, gravity: 700}
  down: {count: 16, color: [white, lightsteelblue], mix: true, size: 7, life: 1.1, speed: 220, drag: 3, gravity: 90}

sprites:
  heron:
    file: art/heron.png
    size: [72, 64]
    scale: 2
    animations:
      flying: {frames: [0, 1, 2, 1], fps: 9}
      gliding: 1
      diving: 3
      stuck: {frames: [4, 5], fps: 6}
  toadstool:
    palette: meadow
    scale: 2
    origin: [13, 15]
    rows:
      - |
        ........kkkkkkkkkk........
        .....kkkrrrwwwwrrrkkk.....
        ...kkrrrrrrwwwwrrrrrrkk...
        ..krrwwwrrrrrrrrrrwwwrrk..
        .krrwwwwwrrrrrrrrwwwwwrrk.
        .krrrwwwrrrrrrrrrrwwwrrrk.
        krrrrrrrrrwwrrwwrrrrrrrrrk
        kwwrrrrrrrwwrrwwrrrrrrrwwk
        kmmmmmmmmmmmmmmmmmmmmmmmmk
        .kkkkkkkkttttttttkkkkkkkk.
        ........kcccccccck........
        ........kcccccccck........
        ........kcccccccck........
        .......kcccccccccck.......
        .......kkkkkkkkkkkk.......
  hedgehog:
    palette: meadow
    scale: 2
    fps: 6
    origin: [8, 7]
    rows:
      - |
        ...k..k..k......
        ..kwkkwkkwk.....
        k.knbknbknbk....
        wknbnnbnnbnbk...
        knbnwbnwbnbtkk..
        .knnbnnbnnttttk.
        kwbnnbnnbtttktk.
        .knwnnwnnttttttk
        kwnbnnbnbttttttr
        .kknnnnnttttkkk.
        ..kttkkkkttk....
        ...kk....kk.....
      - |
        ...k..k..k......
        ..kwkkwkkwk.....
        k.knbknbknbk....
        wknbnnbnnbnbk...
        knbnwbnwbnbtkk..
        .knnbnnbnnttttk.
        kwbnnbnnbtttktk.
        .knwnnwnnttttttk
        kwnbnnbnbttttttr
        .kknnnnnttttkkk.
        ...kttkkttk.....
        ....kk..kk......
  bat:
    palette: meadow
    scale: 2
    fps: 7
    rows:
      - |
        v................v
        vv....v....v....vv
        vpv...vv..vv...vpv
        vppv.vvvvvvvv.vppv
        vpppvvyvvvvyvvpppv
        .vpppvvvvvvvvpppv.
        .v.vpvvwvvwvvpv.v.
        .....vvvvvvvv.....
        .......vvvv.......
        ..................
      - |
        ..................
        ......v....v......
        ......vv..vv......
        ...vvvvvvvvvvvv...
        .vvppvyvvvvyvppvv.
        vppppvvvvvvvvppppv
        vpppvvvwvvwvvvpppv
        vpv..vvvvvvvv..vpv
        vv.....vvvv.....vv
        v................v
  loose_stone:
    palette: meadow
    scale: 2
    origin: [9, 8]
    animations: {cracking: {frames: [1, 2], fps: 20}}
    rows:
      - |
        .kkkkkkkkkkkkkkkk.
        .kcccccbcccccccck.
        .kttttbtttttttttk.
        .ktttttbbbbtttbtk.
        .kttttttbbbttbttk.
        .kbbtttbtttbbtttk.
        .kttbbbttttttbttk.
        .kttttbttttttbttk.
        .kbbbbnbbbbbbbnbk.
        ..kbbbbnbbbbbbkk..
        ...kkkkkkkkkkk....
      - |
        kkkkkkkkkkkkkkkk..
        kcccccbcccccccck..
        kttttbtttttttttk..
        ktttttbbbbtttbtk..
        kttttttbbbttbttk..
        kbbtttbtttbbtttk..
        kttbbbttttttbttk..
        kttttbttttttbttk..
        kbbbbnbbbbbbbnbk..
        .kbbbbnbbbbbbkk...
        ..kkkkkkkkkkk.....
      - |
        ..kkkkkkkkkkkkkkkk
        ..kcccccbcccccccck
        ..kttttbtttttttttk
        ..ktttttbbbbtttbtk
        ..kttttttbbbttbttk
        ..kbbtttbtttbbtttk
        ..kttbbbttttttbttk
        ..kttttbttttttbttk
        ..kbbbbnbbbbbbbnbk
        ...kbbbbnbbbbbbkk.
        ....kkkkkkkkkkk...
  icicle:
    palette: meadow
    scale: 2
    origin: [4.5, 8]
    animations: {trembling: {frames: [1, 2], fps: 20}}
    rows:
      - |
        .kkkkkkk.
        .kwwsssk.
        .kwwsssk.
        .kwsssk..
        ..kwssk..
        ..kwssk..
        ..kwssk..
        ..kwsk...
        ...kwk...
        ...kwk...
        ...kwk...
        ...ksk...
        ....k....
      - |
        kkkkkkk..
        kwwsssk..
        kwwsssk..
        kwsssk...
        .kwssk...
        .kwssk...
        .kwssk...
        .kwsk....
        ..kwk....
        ..kwk....
        ..kwk....
        ..ksk....
        ...k.....
      - |
        ..kkkkkkk
        ..kwwsssk
        ..kwwsssk
        ..kwsssk.
        ...kwssk.
        ...kwssk.
        ...kwssk.
        ...kwsk..
        ....kwk..
        ....kwk..
        ....kwk..
        ....ksk..
        .....k...
  hanging_thorns:
    palette: meadow
    scale: 2
    rows:
      - |
        kvvppwwkkvvppwwk
        kvvppwwkkvvppwwk
        .kvppwk..kvppwk.
        .kvppwk..kvppwk.
        .kvpwwk..kvpwwk.
        ..kpwk....kpwk..
        ..kpwk....kpwk..
        ...kk......kk...
        ................
        ................
        ................
        ................
        ................
        ................
        ................
        ................
  firefly:
    palette: meadow
    scale: 2
    fps: 12
    rows:
      - |
        .ss...ss.
        ..ss.ss..
        ...ono...
        ..yyyyy..
        .yywwwyy.
        .yywwwyy.
        ..yyyyy..
        ...yyy...
      - |
        .........
        .........
        sssonosss
        ..yyyyy..
        .yywwwyy.
        .yywwwyy.
        ..yyyyy..
        ...yyy...
  moonstone:
    palette: {w: white, s: "#c8fff4", a: "#60e0d8", b: "#3890b8"}
    scale: 2
    origin: [8, 8]
    rows:
      - |
        .wwwwwwwwwwwwww.
        wssssssssssssssw
        wsaaaaaaaaaaaasw
        saaaaaassaaaaaas
        .aaabaaaaaabaaa.
        ..bbbbbbbbbbbb..
        ....bbbbbbbb....
  key:
    palette: meadow
    scale: 2
    rows:
      - |
        .kkkk.........
        kyyyyk........
        kykkyykkkkkkk.
        kyk.kyyyyyyyyk
        kykkyookkokok.
        kooook..kokok.
        .kkkk....k.k..
        ..............
  gate:
    palette: meadow
    scale: 2
    rows:
      - |
        kttbktttbktttbtk
        kttbktttbktttbtk
        kttbktttbktttbtk
        kttbktttbktttbtk
        kttbktttbktttbtk
        kkkkkkkkkkkkkkkk
        kvsvvvvvvvvvvsvk
        kkkkkkkkkkkkkkkk
        kttbktttbktttbtk
        kttbktttbktttbtk
        kttbktttbktttbtk
        kttbktttbktttbtk
        kttbktttbktttbtk
        kttbktttbktttbtk
        kttbktttbktttbtk
        kttbktttbktttbtk
        kttbktttbktttbtk
        kttbktttbktttbtk
        kttbktttbktttbtk
        kttbktttbktttbtk
        kttkkkkkkkkkkbtk
        kttkyyyyyyyokbtk
        kttkyyykkyyokbtk
        kttkyykkkkyokbtk
        kttkyyykkyyokbtk
        kttkyyykkyyokbtk
        kttkyyykkyyokbtk
        kttkooooooookbtk
        kttkkkkkkkkkkbtk
        kttbktttbktttbtk
        kttbktttbktttbtk
        kttbktttbktttbtk
        kttbktttbktttbtk
        kttbktttbktttbtk
        kttbktttbktttbtk
        kttbktttbktttbtk
        kttbktttbktttbtk
        kttbktttbktttbtk
        kttbktttbktttbtk
        kttbktttbktttbtk
        kkkkkkkkkkkkkkkk
        kvsvvvvvvvvvvsvk
        kkkkkkkkkkkkkkkk
        kttbktttbktttbtk
        kttbktttbktttbtk
        kttbktttbktttbtk
        kttbktttbktttbtk
        kttbktttbktttbtk
  shutter:
    palette: {k: "#22203a", s: "#c8d0e0", v: "#78809c"}
    scale: 2
    rows:
      - |
        .ksvk.ksvk.ksvk.
        .ksvk.ksvk.ksvk.
        .ksvk.ksvk.ksvk.
        .ksvk.ksvk.ksvk.
        .ksvk.ksvk.ksvk.
        kkkkkkkkkkkkkkkk
        kssssssssssssssk
        kvvvvvvvvvvvvvvk
        kkkkkkkkkkkkkkkk
        .ksvk.ksvk.ksvk.
        .ksvk.ksvk.ksvk.
        .ksvk.ksvk.ksvk.
        .ksvk.ksvk.ksvk.
        .ksvk.ksvk.ksvk.
        kkkkkkkkkkkkkkkk
        kssssssssssssssk
        kvvvvvvvvvvvvvvk
        kkkkkkkkkkkkkkkk
        .ksvk.ksvk.ksvk.
        .ksvk.ksvk.ksvk.
        .ksvk.ksvk.ksvk.
        .ksvk.ksvk.ksvk.
        .ksvk.ksvk.ksvk.
        kkkkkkkkkkkkkkkk
        kssssssssssssssk
        kvvvvvvvvvvvvvvk
        kkkkkkkkkkkkkkkk
        .ksvk.ksvk.ksvk.
        .ksvk.ksvk.ksvk.
        .ksvk.ksvk.ksvk.
        .ksvk.ksvk.ksvk.
        .ksvk.ksvk.ksvk.
        kkkkkkkkkkkkkkkk
        kssssssssssssssk
        kvvvvvvvvvvvvvvk
        kkkkkkkkkkkkkkkk
        .ksvk.ksvk.ksvk.
        .ksvk.ksvk.ksvk.
        .ksvk.ksvk.ksvk.
        .ksvk.ksvk.ksvk.
        .ksvk.ksvk.ksvk.
        kkkkkkkkkkkkkkkk
        kssssssssssssssk
        kvvvvvvvvvvvvvvk
        kkkkkkkkkkkkkkkk
        .ksvk.ksvk.ksvk.
        .ksvk.ksvk.ksvk.
        ..kk...kk...kk..
  lever:
    palette: meadow
    scale: 2
    origin: [8, 6]
    rows:
      - |
        .kkk............
        krwrk...........
        krrrk...........
        kmrmk...........
        .kktk...........
        ...ktk..........
        ....ktk.........
        .....ktk........
        ......ktk.......
        .....kkkkkk.....
        ....kssssssk....
        ...ksssyysssk...
        ...ksssyysssk...
        ..kkkkkkkkkkkk..
  ripple:
    palette: {w: white, s: "#bfe6ff", a: "#58a8f0"}
    scale: 2
    rows:
      - |
        .....wwww...
        ...wwssssww.
        ..wssaaaw.w.
        ..wsaaaw....
        .wsaaaaw....
        .wsaaaasw...
        wsaaaaaasw..
        wsaaaaaaasww
        saaaaaaaaaas
        aaaaaaaaaaaa
  quill:
    palette: meadow
    scale: 2
    rows:
      - |
        kkkkkkk......
        kwwwwwwkkkk..
        .ksssssyyyyyk
        kwwwwwwkkkk..
        kkkkkkk......
