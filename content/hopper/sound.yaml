sounds:
  hop: {duty: 0.25, pitch: 260, slide: 15, length: 0.16, vary: 0.7, volume: 0.35}
  coin: {instrument: bell, notes: G6 D7 - -, length: 0.28, volume: 0.5}
  stomp: {wave: triangle, pitch: 420, noise: 0.2, slide: -24, length: 0.16}
  ouch: {instrument: pulse, notes: B4 G4 E4 C#4 - -, length: 0.6, vibrato: 0.5, volume: 0.6}
  splash: {wave: noise, pitch: 1500, slide: -18, attack: 0.03, length: 0.45, volume: 0.5}
  boing: {wave: triangle, pitch: 170, slide: 22, vibrato: 2, vibrato_rate: 24, length: 0.32, volume: 0.7}
  crumble: {wave: noise, pitch: 260, slide: -14, length: 0.22, lowpass: 2200, vary: 2, volume: 0.4}
  tinkle: {instrument: bell, notes: E7 B6 G7, length: 0.18, vary: 1.5, volume: 0.3}
  tick: {wave: triangle, pitch: A6, length: 0.03, volume: 0.45}
  clank: {notes: D3 A2 -, noise: 0.35, length: 0.24, lowpass: 3000, volume: 0.6}
  thud: {wave: sine, pitch: 130, noise: 0.25, slide: -20, length: 0.35}
  squawk: {wave: saw, pitch: 720, noise: 0.2, slide: -7, vibrato: 2, vibrato_rate: 38, length: 0.35, volume: 0.45}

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
  drift:
    tempo: 112
    beats: 3
    volume: 0.55
    patterns:
      minor: E3:2 B3:2 E4:2 G4:2 E4:2 B3:2
      major: E3:2 B3:2 E4:2 G#4:2 E4:2 B3:2
      sigh: "B4:4 E5:4 F#5:4 | G5:6 F#5:2 E5:4 | E5:4 G5:4 C6:4 | B5:8 G5:4"
    voices:
      - instrument: flute
        echo: 0.3
        notes: >
          sigh | A5:6 G5:2 E5:4 | C5:4 E5:4 A5:4 | F#5:8 D#5:4 | B4:8 .... |
          sigh | A5:4 F#5:4 D5:4 | F#5:6 E5:2 D#5:4 | E5:12 | .... .... ....
      - instrument: pluck
        volume: 0.45
        notes: >
          minor*2 major^-4 major^3 minor^5*2 major^-5*2
          minor*2 major^-4 major^3 major^-2 major^-5 minor*2
      - {instrument: bass, volume: 0.7, notes: "E2:24 C2:12 G2:12 A2:24 B2:24 E2:24 C2:12 G2:12 D2:12 B2:12 E2:24"}
      - {volume: 0.25, notes: k ... h ... h . h .}
  scamper:
    tempo: 156
    volume: 0.5
    patterns:
      trot: D2:2 D3:2 A2:2 D3:2 D2:2 D3:2 A2:2 D3:2
      dash: "D5:2 F5 G5 A5:2 .. A5:2 G5:2 F5:2 D5:2 | E5:2 G5:2 C6:3 B5 G5:4 E5:4"
    voices:
      - instrument: lead
        notes: >
          dash | D5:2 F5:2 Bb5:3 A5 F5:4 D5:4 | C#5:2 E5:2 A5:2 G5:2 E5:4 .... |
          dash | Bb5:2 A5:2 G5:2 F5:2 E5:2 G5:2 C#5:4 | D5:6 A4:2 D5:4 .... |
          F5:6 A5:2 C6:4 A5:4 | G5:6 E5:2 C5:8 | D5:2 G5:2 Bb5:4 A5:2 G5:2 D5:4 | E5:2 F5:2 G5:2 E5:2 A5:4 ....
      - instrument: arp
        volume: 0.3
        notes: >
          D4+F4+A4:16 C4+E4+G4:16 Bb3+D4+F4:16 A3+C#4+E4:16 D4+F4+A4:16 C4+E4+G4:16 G3+Bb3+E4:16 D4+F4+A4:16
          F4+A4+C5:16 C4+E4+G4:16 G3+Bb3+D4:16 A3+C#4+E4:16
      - {instrument: bass, notes: "trot trot^-2 trot^8 trot^7 trot trot^-2 trot^5 trot trot^3 trot^-2 trot^5 trot^7"}
      - {volume: 0.5, notes: k . h h s . h . k k h . s . h h}
  duel:
    tempo: 168
    volume: 0.55
    patterns:
      stalk: C2 C2 C3 C2 . C2 C3 . C2 C2 C3 C2 . C2 G2 Bb2
      cry: "C5:3 Eb5:3 G5:2 F#5:4 G5:4"
    voices:
      - instrument: brass
        notes: >
          cry | C6:2 Bb5:2 G5:2 Eb5:2 F#5:4 G5:4 | Ab5:3 G5:3 Eb5:2 C5:8 | D5:3 G5:3 B5:2 D6:4 .... |
          cry | cry^5 | Eb6:2 C6:2 Ab5:2 Eb5:2 Ab5:4 C6:4 | B5:2 G5:2 D5:2 B4:2 G4:4 ....
      - {instrument: synth_bass, notes: "stalk*2 stalk^8 stalk^7 stalk stalk^5 stalk^8 stalk^7"}
      - {volume: 0.55, notes: "(k . h k s . h .)*7 k . s s t t s! s!"}
  homecoming:
    extends: stroll
    tempo: 160
  fanfare:
    tempo: 150
    loop: false
    voices:
      - {instrument: brass, notes: "G4:2 B4:2 D5:2 G5:4 E5:2 F#5:2 A5:2 | G5:12 ...."}
      - {instrument: bass, notes: "G2:4 B2:4 C3:4 D3:4 | G2:12 ...."}
