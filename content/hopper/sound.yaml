sounds:
  hop: {duty: 0.25, pitch: 260, slide: 15, length: 0.16, vary: 0.7, volume: 0.35}
  coin: {instrument: bell, notes: G6 D7 - -, length: 0.28, volume: 0.5}
  stomp: {wave: triangle, pitch: 420, noise: 0.2, slide: -24, length: 0.16}
  ouch: {instrument: pulse, notes: B4 G4 E4 C#4 - -, length: 0.6, vibrato: 0.5, volume: 0.6}
  splash: {wave: noise, pitch: 1500, slide: -18, attack: 0.03, length: 0.45, volume: 0.5}

music:
  stroll:
    tempo: 138
    swing: 0.2
    volume: 0.55
    patterns:
      oom: G2:2 .. D3:2 .. G2:2 .. D3:2 G3:2
      call: B4:2 D5:2 G5:3 F#5 G5:2 D5:2 B4:4 | C5:2 E5:2 A5:3 G5 E5:4 C5:4
    voices:
      - instrument: pulse
        notes: >
          call | D5:2 F#5:2 A5:2 C6:2 B5:2 A5:2 F#5:4 | G5:3 A5 B5:2 G5:2 D5:4 .... |
          call | A5:2 G5:2 F#5:2 E5:2 D5:2 E5:2 F#5:2 A5:2 | G5:4 D5:2 B4:2 G4:4 .... |
          E5:6 G5:2 C6:4 G5:4 | D5:6 G5:2 B5:4 G5:4 | C#5:2 E5:2 A5:2 G5:2 E5:4 C#5:4 | D5:2 E5:2 F#5:2 A5:2 D6:4 ....
      - instrument: pluck
        volume: 0.4
        notes: >
          ((.. G4+B4:2)*4 (.. G4+C5:2)*4 (.. F#4+A4:2)*4 (.. G4+B4:2)*4)*2
          (.. G4+C5:2)*4 (.. G4+B4:2)*4 (.. E4+A4:2)*4 (.. F#4+A4:2)*4
      - {instrument: bass, notes: "(oom oom^5 oom^-5 oom)*2 oom^5 oom oom^2 oom^-5"}
      - {volume: 0.5, notes: k . h . s . h h k . h k s . h .}
  pondside:
    extends: stroll
    tempo: 104
    volume: 0.45
  fanfare:
    tempo: 150
    loop: false
    voices:
      - {instrument: brass, notes: "G4:2 B4:2 D5:2 G5:4 E5:2 F#5:2 A5:2 | G5:12 ...."}
      - {instrument: bass, notes: "G2:4 B2:4 C3:4 D3:4 | G2:12 ...."}
