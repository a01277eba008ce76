sprites:
  survivor:
    scale: 2
    fps: 6
    palette: {h: "#f0a030", H: "#b06818", s: bisque, k: black, w: white, m: silver, p: tan}
    rows:
      - |
        ...hhhh.....
        ..hhhhhh....
        .HHHHHHHH...
        ..sssksk....
        ..ssssss....
        ..wwwwww....
        .wwwwsmmmmmm
        .swwwwmms...
        ..wwwww.....
        ..pp.pp.....
        .pp...pp....
      - |
        ...hhhh.....
        ..hhhhhh....
        .HHHHHHHH...
        ..sssksk....
        ..ssssss....
        ..wwwwww....
        .wwwwsmmmmmm
        .swwwwmms...
        ..wwwww.....
        ..pp.pp.....
        ..pp.pp.....
  zombie:
    scale: 2
    fps: 5
    palette: {k: "#0c1414", g: "#6a9c58", G: "#48744a", e: "#201018", c: "#4c4870", C: "#343250"}
    rows:
      - |
        ..kkkkkk..
        .kggggggk.
        .kgggggGk.
        .kgeggeGk.
        .kgggggGk.
        .kGgkkGGk.
        kgkcccckGk
        kGkcccCkk.
        .kkccCCk..
        ..kCkkCk..
        ..kCk.k...
        ...k......
      - |
        ..kkkkkk..
        .kggggggk.
        .kgggggGk.
        .kgeggeGk.
        .kgggggGk.
        .kGgkkGGk.
        .kkcccckk.
        kgkcccCkGk
        .kkccCCkk.
        ..kCkkCk..
        ..kCkkCk..
        ...k..k...
      - |
        ..kkkkkk..
        .kggggggk.
        .kgggggGk.
        .kgeggeGk.
        .kgggggGk.
        .kGgkkGGk.
        kgkcccckGk
        .kkcccCkGk
        ..kccCCkk.
        ..kCkkCk..
        ...k.kCk..
        ......k...
      - |
        ..kkkkkk..
        .kggggggk.
        .kgggggGk.
        .kgeggeGk.
        .kgggggGk.
        .kGgkkGGk.
        .kkcccckk.
        kgkcccCkGk
        .kkccCCkk.
        ..kCkkCk..
        ..kCkkCk..
        ...k..k...
  runner:
    extends: zombie
    fps: 14
    palette: {k: "#180808", g: "#d85040", G: brown, e: yellow, c: firebrick, C: maroon}
  claws:
    scale: 3
    palette: {v: "#c050f0", k: "#200830", w: "#e8e0c8"}
    rows:
      - |
        ....vvvvvv....
        ..vvkkkkkkvv..
        .vwkwkwkkkkkv.
        .vwkwkwkkkkkv.
        vkwwwwwkwkwkwv
        vkkwwwkkwkwkwv
        vkkkwkkkwwwwwv
        vkkkwkkkkwwwkv
        .vkkkkkkkkwkv.
        .vkkkkkkkkwkv.
        ..vvkkkkkkvv..
        ....vvvvvv....
  bullet:
    scale: 2
    palette: {r: orangered, y: gold, w: white}
    rows:
      - |
        ..ryyw.
        rryywww
        ..ryyw.
  gem:
    scale: 2
    palette: {c: cyan, b: dodgerblue, w: white}
    rows:
      - |
        ..c..
        .wcb.
        cwcbb
        .ccb.
        ..b..
  heart:
    scale: 2
    palette: {r: "#f03048", w: pink}
    rows:
      - |
        .rr.rr..
        rwrrrrr.
        rrrrrrr.
        rrrrrrr.
        .rrrrr..
        ..rrr...
        ...r....
        ........
  panel: {palette: {k: "#06090c"}, rows: k}
  props:
    scale: 3
    palette:
      a: "#66707e"
      b: "#434b58"
      m: "#2e4c38"
      k: "#10161a"
      d: "#4a382c"
      D: "#33261f"
      w: "#9a9884"
      f: "#a060b0"
    rows:
      - |
        ............
        ............
        ....aaaa....
        ...aaaaab...
        ..aaaaaaab..
        ..aabbbaab..
        ..aaaaaaab..
        ..aabbbaab..
        ..aaaaaaab..
        ..maaaaamb..
        .kmmmbbmmmk.
        ..kkkkkkkk..
      - |
        ............
        ............
        .....ab.....
        .....ab.....
        ..aaaaaaab..
        ..bbbabbbb..
        .....ab.....
        .....ab.....
        .....ab.....
        ....mabm....
        ..kmmddmmk..
        ...kkkkkk...
      - |
        ............
        ............
        .d......d...
        .dd..d..d.d.
        ..dd.d.ddd..
        ...dddddD...
        ....dddD....
        .....ddD....
        .....ddD....
        ....dddDD...
        ..kddkdkDDk.
        ...kkkkkkk..
      - |
        ............
        ............
        ............
        ...aaaab....
        ...abbab....
        ..dddddddD..
        ..dkkkkkdD..
        ..dkkkkkdDd.
        ..dkkkkkdDDd
        ..dkkkkkdDDd
        ..dkkkkkdDd.
        ..dddddddD..
      - |
        ............
        ............
        ............
        ............
        ............
        ............
        .www........
        wkwkw....w..
        wwwww...ww..
        .w.w...w....
        .....ww.....
        ......w.....
      - |
        ............
        ............
        ............
        ............
        ............
        ............
        ............
        ..ff........
        .ffff...f...
        ..w....fff..
        ..w.....w...
        .mmm...mmm..
  grass:
    scale: 3
    palette: {a: "#1a2628", b: "#1e2d2c", c: "#151f22", t: "#2a4436"}
    rows:
      - |
        aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaabaaaaaaaaaaaa
        aaaaaababaaaabbaaababaaaaaaaaaaaaaaaaaaaaaaaaaaa
        aaaaatataaaaaabaaabbabaaaaaaaaaaaaaacaaaaaaaaaaa
        aaaaabtaaaaaaabaaaaabaaaaaaaabaaaaaaaaaaabaaabaa
        aaccaaaaaaaaaaaaaaabaabbaaaaaaaaaaaaaaaaaaaaaaaa
        aaaaaaaaabaaaaaaaaaaaaaaaaaaaaaaaaacaaabcaaaaaaa
        aaacaaaaaaaaaaaabaaaaaaaaaaaaaaacaaaaaaaaaaaaaaa
        aaabaaaaaaaaaaaabbaaaaabaaaaaaaaaabaaacbbaaaaaaa
        aaaaaaaaaaaaaabaaaaaaaaaaaaaaacaaaaabaaaaaaaaaaa
        aaaaaaaaaaaaaaabaaaaaabaaaaaaaaaaaaaaaabaaaaaaaa
        aaatataaaaaaaaabcaaaaaaaaaaaaaaaaaaabaabaaaaaaaa
        aaaataaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaabab
        aaaaaaaabaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaatata
        aaaaaaaaaaaaaacaaaaaaaaaaaaaaaaaaaaabaaaaaaaataa
        aaaaacaaaaaaabaaaaabaabaaaaaaaaaaaaaaaaaaaaaaaaa
        aaaaabaaaccaaaaaaaabaaaaaaacaaaaacaaaaabaaaaaaaa
        aaaaaaaaaaaaaaaaaaabcaaaaaaaaaaaaaaaaaaaaaaaaaab
        aaabaaaaaaabaaaabaaabaaaabaababbaaabaaaaaaaaaaaa
        aaaaaaaaaabaababaaaaabaaaaaaaaaaacaaaaaaaaaaaaaa
        aaaaaaaaaaaaaacaababcaaaaaabaaabaaaaaaaaaaacaaab
        aaaaaaabaacaaaaabaaaacaaaaaaaaaaaaaaaaaaaaaaaaba
        aaaaaaabaacaaaaacaaaaaaaaabbaaaaaaaaaaacaaaaaabb
        aaaaaaaaaaaaaaaabaaabaacaaaaaaaaaaaaaaaaaaacbaaa
        aaaaaaaaaaaaaaaaaaaaaabaaaaaaaaaaaaaaaaaaaaaaaab
        abaaabbaaaaaaaaaaaaaaaaaaaaaaaatataaabaaaaacaaaa
        aaaaaaaaaaaaaaaacaaaaaaaabacaaaataaaaaaabaaacaaa
        aaaaabaaaaabaaaaaaaaaaaaaatatabacaaaaaaaababaaaa
        aacaaaaaaaaaaaaaaaaaaaaacaataaaaaaaaaaaaaaaaabaa
        aabaaaaaaaaaaacaaaaaaaaaaaaaaaabatataaaaaabaabaa
        caaaaaabbaababaaaaaaaaaacaaaaabaaatabaaaaaaaaaaa
        aaaabaacaaaaaabaaaaaaaaaaaaaaaaatataaaaaaaaaabaa
        aaaaaaaaaaaaaaaaabaaaaaaaaaaaaaaataaaaabaaaabaaa
        caaabaaaaaaaababaaaaaaaaacaaaaaaaaaaaaaaaaaaaaaa
        aaaaaaabaaaaaacaaaaaaaaaaaabaaaaabaaaabbaaaaaaaa
        aaaabaaaaabaaaaaaaaaabaaaaaaaaaaaaaaaaaaaaaaaaab
        aaaaaacaaaaaaaaaaaaaaaaabaaaaaaaaaaaaaaaaaacaaaa
        aaaaaaaabaaaaaabaaacaaaaaaaaaaaaaaabaaaaaaaaaaaa
        aaaabaaaaaaaaaaaaaaaaaaaaaaaaabaaaaaaaaaaaaaaaaa
        aaaabaaaaaaaaaaaaaaaaaababaaabaaaaaaaaacaaaaaaaa
        abaaaaaaaaaaaaaaaaatataaaabaaaaaaaaaaaaaabaaaaaa
        aaaaaaaaaaaaaaaaacaataaaaaaaaaaaaaaaacaaaabaaaaa
        aaaaaaaaaaaaaaaaaaaaaaaabaaaaaatataababaaaaaaaaa
        aaaaaaaaaaaaaaaaaaaaaaaaaaabaaabtaaaaaaaaaaaaaaa
        aaaaaabbcaaaaaaaaaabacaaaaaaaaaaaaaaaaacaacaaaaa
        aaaaaaaaaaaaaaaaaaaaaaaaabaaaaaacaaaaaaaaaaaaaaa
        aaacaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaba
        aaaaaaaaaaaaaaaaaaaacaaabaaaaaaaaaaaaaaaaaaaaaaa
        bcaabaaabaaaaaaabaaaaaaaaaaaaaaaaaacaaaaaaaaabba

backgrounds:
  graveyard:
    - {sprite: grass, fit: tile}

particles:
  gore: {count: 5, color: ["#c0f070", "#487030"], size: 4, speed: 110, life: 0.4, drag: 3}

sounds:
  gunshot: {wave: noise, pitch: 900, slide: -18, length: 0.07, volume: 0.25, vary: 2}
  gem: {wave: sine, notes: E6 B6, length: 0.08, volume: 0.3, vary: 1}

music:
  dirge:
    tempo: 116
    volume: 0.5
    voices:
      - instrument: organ
        notes: "D5:6 F5:2 E5:4 C#5:4 | D5:4 A4:12 | Bb4:6 D5:2 G5:8 | E5:8 C#5:8"
      - {instrument: synth_bass, notes: "(D2:2 D3:2)*8 (G2:2 G3:2)*4 (A2:2 A3:2)*4"}
      - {notes: k . h . s . h k}
