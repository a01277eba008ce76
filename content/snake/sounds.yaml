sounds:
  munch:
    layers:
      - {wave: noise, pitch: 1300, slide: -14, length: 0.06, volume: 0.5}
      - {wave: triangle, notes: G4 D5 G5, length: 0.13, delay: 0.02}
  swish: {wave: triangle, pitch: 260, slide: 5, length: 0.04, volume: 0.22, vary: 1}
  bonk:
    layers:
      - {wave: sine, pitch: 190, slide: -20, length: 0.25}
      - {wave: noise, pitch: 420, slide: -18, length: 0.18, volume: 0.7}
      - {wave: triangle, pitch: G5, slide: -17, vibrato: 1.2, vibrato_rate: 11, length: 0.55, delay: 0.1, volume: 0.6}
  pop: {wave: sine, pitch: 420, slide: 12, length: 0.05, volume: 0.55}
  pip: {instrument: pluck, pitch: G4, length: 0.2}
  go: {instrument: pluck, notes: G5+B5+D6, length: 0.45}
  chime: {wave: bell, notes: D6 G6, length: 0.3, volume: 0.5, echo: 0.3}
  twinkle: {wave: bell, notes: G5 B5 D6 G6 B6, length: 0.4, echo: 0.3}
  faster: {duty: 0.25, notes: D5 G5 B5 D6 - -, length: 0.36, volume: 0.6}

music:
  # The title: a snake charmer's reed over a drone.
  charmer:
    tempo: 108
    volume: 0.8
    patterns:
      rise: D5:3 Eb5 F#5:2 G5:2 A5:4 Bb5 A5 G5:2
      sway: D2:3 D3:3 A2:2 D2:2 D3:2 A2:2 C3:2
    voices:
      - instrument: flute
        vibrato: 0.25
        echo: 0.25
        notes: >-
          rise | F#5:2 A5:2 G5 F#5 Eb5:2 F#5:6 .:2 | rise | C6:2 Bb5:2 A5 Bb5 G5:2 A5:6 .:2 |
          D6:3 C6 Bb5:2 A5:2 Bb5:3 A5 G5:4 | C6:3 Bb5 A5:2 G5:2 A5:3 G5 F#5:4 |
          G5:2 Bb5:2 A5 G5 F#5:2 Eb5:2 G5:2 F#5 Eb5 C5:2 | D5:12 .:4
      - {instrument: bass, notes: sway*4 sway^5 sway sway^-2 sway}
      - {instrument: pluck, volume: 0.4, pan: 0.4, notes: .:2 D4+A4:2 . D4+A4 .:2}
      - {volume: 0.55, notes: t . . t . . h . k . t . h . h h}

  stroll:
    tempo: 150          # a step of the tune is a step of the classic snake
    volume: 0.6
    patterns:
      walk: G2:2 .:2 D3:2 .:2 G2:2 .:2 D3:2 G3:2
      major: (.:2 G4+D5:2)*4
      hello: B4:2 D5:2 G5:3 F#5 G5:2 D5:2 B4:4 | C5:2 E5:2 G5:3 A5 G5:4 E5:4
    voices:
      - instrument: pluck
        echo: 0.2
        notes: >-
          hello | D5:2 B4:2 G4:2 B4:2 D5:3 E5 D5:2 B4:2 | A4:2 D5:2 F#5:2 E5:2 D5:6 .:2 |
          hello | F#5:2 A5:2 F#5:2 D5:2 E5:3 F#5 E5:2 A4:2 | G5:4 D5:2 B4:2 G4:4 .:4 |
          E5:6 G5:2 B5:4 G5:4 | A5:3 G5 E5:2 C5:2 E5:8 | D5:6 G5:2 B5:4 D6:4 | C6:3 B5 A5:2 F#5:2 A5:8 |
          B5:4 G5:2 E5:2 G5:4 B5:4 | C6:4 G5:2 E5:2 G5:4 E5:4 | D5:2 E5:2 F#5:2 G5:2 A5:3 B5 A5:2 F#5:2 | G5:8 .:8
      - instrument: bass
        notes: walk walk^5 walk walk^-5 walk walk^5 walk^-5 walk (walk^-3 walk^5 walk walk^-5) walk^-3 walk^5 walk^-5 walk
      - instrument: organ
        volume: 0.25
        pan: -0.3
        notes: major major^-7 major major^-5 major major^-7 major^-5 major (major^-3 major^-7 major major^-5) major^-3 major^-7 major^-5 major
      - {volume: 0.5, notes: "(k . h . s . h . k . h k s . h .)*3 k . h . s . h . k . s . s . s s"}

  hurry:
    tempo: 164
    volume: 0.6
    patterns:
      drive: E2 . E3 E2 . E2 E3 . E2 . E3 E2 . B2 E3 .
      dart: E5:2 G5 B5 . B5 A5 G5 A5:3 G5 E5:4
    voices:
      - instrument: pulse
        echo: 0.25
        notes: >-
          dart | E5:2 G5 C6 . C6 B5 G5 E5:6 .:2 | F#5:2 A5 D6 . D6 C6 A5 F#5:3 G5 A5:4 | B5:3 A5 F#5:2 D#5:2 B4:6 .:2 |
          dart | G5:2 C6 E6 . E6 D6 C6 G5:6 .:2 | A5:2 C6:2 B5 A5 G5:2 A5:2 E5:2 C5:4 | B4:2 D#5:2 F#5:2 A5:2 B5:6 .:2
      - {instrument: arp, volume: 0.35, notes: "E4+G4+B4:16 C4+E4+G4:16 D4+F#4+A4:16 B3+D#4+F#4:16 E4+G4+B4:16 C4+E4+G4:16 A3+C4+E4:16 B3+D#4+F#4:16"}
      - {instrument: synth_bass, notes: drive drive^-4 drive^-2 drive^-5 drive drive^-4 drive^5 drive^-5}
      - {volume: 0.6, notes: "(k . h h s . h . k k h . s . h o)*3 k . h h s . h . k . s s t t s! s!"}

  riddle:
    tempo: 120
    swing: 0.2
    volume: 0.65
    patterns:
      tiptoe: A2 . . . E3 . . . A2 . . A2 E3 . A3 .
      peek: A4 . C5 . E5 . D#5 E5 . . A5 . E5:3 .
    voices:
      - instrument: bell
        notes: >-
          peek | G5 . F5 . E5 . C5 D5 E5:6 .:2 | peek^5 | F5 . E5 . D5 . B4 G#4 B4:6 .:2 |
          peek | A5 . C6 . A5 . F5 G5 A5:6 .:2 | B5 . A5 . G#5 . E5 F5 E5 . D5 . B4:3 . | C5 . B4 . A4:6 .:6
      - {instrument: pad, volume: 0.35, notes: "A3+C4+E4:32 A3+D4+F4:16 G#3+B3+E4:16 A3+C4+E4:16 A3+C4+F4:16 G#3+B3+E4:16 A3+C4+E4:16"}
      - {instrument: bass, notes: tiptoe*2 tiptoe^5 tiptoe^-5 tiptoe tiptoe^-4 tiptoe^-5 tiptoe}
      - {volume: 0.45, notes: k . h h c . h . k . h k c . h h}

  victory:
    tempo: 150
    loop: false
    voices:
      - {instrument: brass, notes: "G4 B4 D5 G5:3 E5 G5 A5:2 F#5 A5 B5:2 A5:2 | G5+B5+D6:8 .:8"}
      - {instrument: bass, notes: "G2:4 C3:4 D3:4 D2:4 | G2:8 .:8"}
      - {volume: 0.6, notes: "k . s . k . s . k . s s s s s s | k+x .:15"}
