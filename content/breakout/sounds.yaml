sounds:
  wall: {wave: triangle, pitch: A4, length: 0.06, volume: 0.7}
  paddle:
    layers:
      - {pitch: A3, slide: 5, length: 0.09, volume: 0.6}
      - {wave: sine, pitch: A2, length: 0.12}
  block:
    layers:
      - {pitch: C5, duty: 0.25, length: 0.1, volume: 0.6}
      - {wave: noise, pitch: 1500, length: 0.05, volume: 0.3}
  death:
    layers:
      - {wave: saw, pitch: A3, slide: -24, length: 0.7, vibrato: 0.6, volume: 0.6}
      - {wave: noise, pitch: 260, slide: -20, length: 0.6}
  win: {notes: C5 E5 G5 C6 . G5 C6 - - -, length: 1, duty: 0.25, echo: 0.3, volume: 0.7}
  dent: {wave: bell, pitch: G5, length: 0.16, vary: 0.5, volume: 0.7}
  clang: {wave: bell, pitch: D6, noise: 0.1, length: 0.22, vary: 0.3, volume: 0.5}
  bumper: {wave: sine, pitch: D4, slide: 14, vibrato: 1, vibrato_rate: 30, length: 0.16}
  launch: {wave: triangle, pitch: C4, slide: 19, length: 0.14}
  stick: {wave: sine, pitch: E4, slide: -12, length: 0.12}
  zap: {wave: saw, pitch: 1500, slide: -22, length: 0.11, vary: 0.7, volume: 0.35}
  drain: {wave: triangle, pitch: E4, slide: -14, length: 0.22, volume: 0.6}
  spit: {wave: saw, pitch: 300, slide: -10, noise: 0.3, length: 0.22, volume: 0.5}

music:
  marquee:
    tempo: 124
    voices:
      - instrument: brass
        echo: 0.25
        volume: 0.7
        notes: >
          C5:3 G5:3 E5:2 G5:2 A5:2 G5:4 | Bb4:3 F5:3 D5:2 F5:2 G5:2 F5:4 |
          A4:3 F5:3 C5:2 F5:2 G5:2 A5:4 | G5:6 F5:2 E5:2 D5:2 B4:4 |
          C5:3 G5:3 E5:2 G5:2 A5:2 C6:4 | D6:3 Bb5:3 F5:2 Bb5:2 C6:2 D6:4 |
          C6:3 A5:3 F5:2 D6:3 B5:3 G5:2 | C6:12 .:4
      - instrument: arp
        volume: 0.3
        notes: >
          C4+E4+G4:16 Bb3+D4+F4:16 A3+C4+F4:16 B3+D4+G4:16
          C4+E4+G4:16 Bb3+D4+F4:16 A3+C4+F4:8 B3+D4+G4:8 C4+E4+G4:16
      - instrument: bass
        notes: >
          (C2:2 C3:2)*4 (Bb1:2 Bb2:2)*4 (F2:2 F3:2)*4 (G2:2 G3:2)*4
          (C2:2 C3:2)*4 (Bb1:2 Bb2:2)*4 (F2:2 F3:2)*2 (G2:2 G3:2)*2 (C2:2 C3:2)*4
      - {volume: 0.6, notes: "(k . h . s . h . k . k h s . h .)*3 k . h . s . h . k . s . s s s! s!"}

  rooftops:
    tempo: 116
    volume: 0.6
    patterns:
      walk: A2:3 A2 . A3 A2:2 . A2 G2:2 A2:2 E3:2
    voices:
      - instrument: pulse
        echo: 0.35
        volume: 0.6
        notes: >
          E5:3 A5:3 B5:2 C6:4 B5:2 A5:2 | A5:6 F5:2 C5:8 | E5:3 G5:3 C6:2 D6:4 C6:2 G5:2 | B5:10 .:6 |
          E5:3 A5:3 B5:2 C6:4 D6:2 E6:2 | F6:6 E6:2 C6:4 A5:4 | G5:3 C6:3 E6:2 D6:4 C6:4 | B5:4 G5:4 D5:4 .:4 |
          .:8 A4:2 C5:2 E5:4 | .:8 F5:2 E5:2 C5:4 | .:8 G4:2 C5:2 E5:4 | D5:12 .:4 |
          .:8 A4:2 C5:2 E5:4 | A5:6 G5:2 F5:4 A5:4 | G5:6 E5:2 C5:4 E5:4 | D5:8 B4:4 .:4
      - {instrument: pad, volume: 0.4, notes: "A3+C4+E4:16 A3+C4+F4:16 G3+C4+E4:16 G3+B3+D4:16"}
      - {instrument: bass, notes: walk walk^-4 walk^3 walk^-2}
      - {volume: 0.5, notes: k . h . s . h k . k h . s . h o}

  undertow:
    tempo: 100
    swing: 0.15
    volume: 0.6
    voices:
      - instrument: bell
        echo: 0.45
        volume: 0.7
        notes: >
          F5:2 A5:2 E6:4 D6:4 A5:4 | B5:6 G5:2 D5:8 | F5:2 A5:2 D6:4 C6:4 Bb5:4 | A5:6 G5:2 E5:8 |
          D5:2 F5:2 A5:4 C6:4 E6:4 | D6:6 B5:2 G5:4 B5:4 | Bb5:4 A5:2 F5:2 D5:4 F5:4 | E5:8 C#5:4 A4:4
      - {instrument: pad, volume: 0.5, notes: "D4+F4+A4:16 D4+G4+B4:16 D4+F4+Bb4:16 C#4+E4+A4:16"}
      - instrument: bass
        notes: "D2:6 A2:2 D3:4 A2:4 | G2:6 D3:2 G3:4 D3:4 | Bb1:6 F2:2 Bb2:4 F2:4 | A1:6 E2:2 A2:4 E2:4"
      - {volume: 0.4, notes: k . . h . . h . t . . k . . h .}

  overclock:
    tempo: 138
    volume: 0.6
    patterns:
      bits: E4 B4 E5 B4 G5 B4 E5 B4 E4 B4 E5 B4 F#5 B4 D5 B4
      pump: (. E2 E3 E2)*4
    voices:
      - instrument: lead
        volume: 0.45
        echo: 0.3
        notes: >
          .:64 B5:6 A5:2 G5:4 E5:4 | B5:3 D6:3 B5:2 A5:8 | C6:6 B5:2 A5:4 E5:4 | F#5:3 A5:3 D6:2 B5:8 |
          E6:6 D6:2 B5:4 G5:4 | A5:3 B5:3 G5:2 E5:8 | E5:2 A5:2 C6:4 B5:2 A5:2 E6:4 | D6:4 B5:4 F#5:8
      - {instrument: pluck, volume: 0.45, notes: bits*2 bits^5 bits^-5}
      - {instrument: synth_bass, volume: 0.7, notes: pump*2 pump^5 pump^-5}
      - {volume: 0.55, notes: k . o . k+c . o . k . o . k+c . o h}

  anvil:
    tempo: 148
    volume: 0.6
    patterns:
      chug: C2 . C2 C2 C3 . C2 . C2 C2 Eb2 . F2 . G2 .
    voices:
      - instrument: brass
        volume: 0.6
        notes: >
          C5:3 Eb5:3 G5:4 F5:2 Eb5:2 F5:2 | G5:3 Bb5:3 G5:10 | F5:3 Ab5:3 C6:4 Bb5:2 Ab5:2 Bb5:2 |
          G5:12 D5:4 | C6:3 Bb5:3 G5:4 Bb5:2 C6:2 D6:2 | Eb6:3 D6:3 C6:10 |
          Ab5:3 C6:3 F6:4 Eb6:2 C6:2 Ab5:2 | G5:4 Bb5:4 D6:4 .:4
      - {instrument: organ, volume: 0.25, notes: "(C4+G4:3 .:3 C4+G4:2 .:8)*2 F4+C5:3 .:3 F4+C5:2 .:8 G4+D5:16"}
      - {instrument: synth_bass, volume: 0.8, notes: chug*2 chug^5 chug^7}
      - {volume: 0.6, notes: "(k . h k s . h . k k h . s . h .)*3 k . h k s . h . t t t . s s x ."}

  apogee:
    tempo: 128
    volume: 0.6
    voices:
      - instrument: flute
        echo: 0.4
        volume: 0.7
        notes: >
          F#5:8 B5:4 C#6:4 | D6:10 B5:6 | A5:8 D6:4 F#6:4 | E6:10 C#6:6 |
          F#6:6 E6:2 D6:4 B5:4 | G5:4 B5:4 D6:8 | E6:4 G6:4 F#6:4 E6:4 | C#6:8 A#5:8
      - instrument: arp
        volume: 0.3
        notes: >
          B3+D4+F#4:16 B3+D4+G4:16 A3+D4+F#4:16 A3+C#4+E4:16
          B3+D4+F#4:16 B3+D4+G4:16 B3+E4+G4:16 A#3+C#4+F#4:16
      - instrument: bass
        notes: "(B1:2)*8 (G2:2)*8 (D2:2)*8 (A2:2)*8 (B1:2)*8 (G2:2)*8 (E2:2)*8 (F#2:2)*8"
      - {volume: 0.5, notes: k . h h s . h . k . h k s . h h}

  stare:
    tempo: 164
    volume: 0.65
    patterns:
      dread: D2 D2 D3 D2 Eb3 D2 D3 D2 D2 D2 D3 D2 Ab2 A2 C3 C#3
      alarm: D5:2 . D5 Eb5:2 D5:2 Ab5:4 A5:4 | D6:2 C#6:2 Bb5:2 A5:2 Ab5:6 .:2
    voices:
      - {instrument: lead, volume: 0.5, vibrato: 0.3, notes: alarm alarm^3 alarm alarm^-2}
      - {instrument: synth_bass, volume: 0.8, notes: dread*2 dread^3*2 dread*2 dread^-2*2}
      - {volume: 0.6, notes: k h s h k k s h k h s h k s s s!}
