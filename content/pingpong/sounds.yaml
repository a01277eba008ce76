sounds:
  ping:
    layers:
      - {wave: sine, pitch: A5, slide: -2, length: 0.07}
      - {wave: noise, pitch: 2400, length: 0.02, volume: 0.4}
  pong:
    layers:
      - {wave: sine, pitch: E5, slide: -2, length: 0.08}
      - {wave: noise, pitch: 1700, length: 0.02, volume: 0.4}
  rail: {wave: triangle, pitch: A4, length: 0.05, vary: 0.5, volume: 0.7}
  point_won:
    layers:
      - {notes: E5 G#5 B5 E6 -, duty: 0.25, length: 0.4, volume: 0.5}
      - {wave: noise, pitch: 1400, attack: 0.2, length: 1.1, lowpass: 3500, volume: 0.3}
  point_lost:
    layers:
      - {wave: triangle, notes: B4 G4 E4 -, length: 0.4}
      - {wave: noise, pitch: 600, slide: -8, attack: 0.15, length: 0.8, lowpass: 1200, volume: 0.3}
  match_point: {wave: bell, notes: A5 E6 A5 E6 - -, length: 0.7, volume: 0.7}
  pour: {wave: bell, pitch: E6, length: 0.06, vary: 5, volume: 0.35}
  thump:
    layers:
      - {wave: sine, pitch: 150, slide: -20, length: 0.35}
      - {wave: noise, pitch: 700, slide: -18, length: 0.3, volume: 0.5}
  clock: {wave: triangle, pitch: B5, length: 0.08, volume: 0.6}
  buzzer: {wave: saw, pitch: A2, sustain: 0.9, length: 0.9, lowpass: 1600, volume: 0.6}
  flip: {wave: sine, pitch: C4, slide: 19, vibrato: 0.6, length: 0.4}

music:
  clubhouse:
    tempo: 126
    swing: 0.25
    voices:
      - instrument: pulse
        echo: 0.2
        volume: 0.6
        notes: >
          A5 . F5 . C5 . F5 G5 A5:2 C6:2 A5:4 | A5 . F5 . D5 . F5 G5 A5:2 D6:2 A5:4 |
          Bb5 . G5 . D5 . G5 A5 Bb5:2 D6:2 C6:2 Bb5:2 | G5:3 E5 C5:2 E5:2 G5:6 .:2 |
          A5 . F5 . C5 . F5 G5 A5:2 C6:2 F6:4 | E6:2 D6:2 A5:2 F5:2 A5:2 C6:2 D6:4 |
          Bb5:2 A5:2 G5:2 D6:2 C6:2 Bb5:2 G5:2 E5:2 | F5:4 C6:2 A5:2 F5:4 .:4
      - instrument: organ
        volume: 0.25
        notes: >
          (.. A3+C4+F4 .)*4 (.. A3+D4+F4 .)*4 (.. Bb3+D4+G4 .)*4 (.. Bb3+C4+E4 .)*4
          (.. A3+C4+F4 .)*4 (.. A3+D4+F4 .)*4 (.. Bb3+D4+G4 .)*2 (.. Bb3+C4+E4 .)*2 (.. A3+C4+F4 .)*4
      - instrument: bass
        notes: >
          F2:4 A2:4 C3:4 A2:4 | D2:4 F2:4 A2:4 F2:4 | G2:4 Bb2:4 D3:4 Bb2:4 | C3:4 G2:4 E2:4 C2:4 |
          F2:4 A2:4 C3:4 A2:4 | D2:4 F2:4 A2:4 F2:4 | G2:4 Bb2:4 C3:4 E2:4 | F2:4 C3:4 F2:4 C2:4
      - {volume: 0.5, notes: k . h h s . h . k . h k s . h h}

  rally:
    tempo: 120
    volume: 0.45
    patterns:
      groove: E2:2 . E2 . E3 . D3 E2:2 . G2 A2:2 B2:2
    voices:
      - instrument: pluck
        echo: 0.35
        volume: 0.6
        notes: >
          .:8 B4 . D5 . E5:4 | .:8 G5 . E5 . D5:2 B4:2 | .:8 E5 . G5 . A5:4 | .:4 F#5:2 A5:2 B5:4 .:4 |
          E5:3 G5:3 B5:2 A5:2 G5:2 E5:4 | .:8 D5 E5 G5:2 E5:4 | A5:3 C6:3 E6:2 D6:2 C6:2 A5:4 | B5:3 A5:3 F#5:2 D5:4 .:4
      - {instrument: pad, volume: 0.3, notes: "G3+B3+E4:32 A3+C4+E4:16 F#3+B3+D4:16"}
      - {instrument: bass, notes: groove*2 groove^5 groove^-5}
      - {volume: 0.55, notes: k . h . c . h k . . k . c . h o}

  brink:
    extends: rally
    tempo: 148
    volume: 0.55

  toybox:
    tempo: 108
    beats: 3
    volume: 0.55
    voices:
      - instrument: bell
        echo: 0.3
        notes: >
          G5:4 B5:2 D6:2 B5:4 | C6:4 E6:4 G5:4 | A5:4 C6:2 B5:2 A5:2 F#5:2 | G5:8 D5:4 |
          E5:4 G5:2 B5:2 E6:4 | E6:2 D6:2 C6:4 A5:4 | F#5:2 A5:2 D6:4 F#5:4 | G5:12
      - instrument: pluck
        volume: 0.4
        notes: >
          .:4 B3+D4:4*2 | .:4 C4+E4:4*2 | .:4 C4+F#4:4*2 | .:4 B3+D4:4*2 |
          .:4 B3+E4:4*2 | .:4 C4+E4:4*2 | .:4 C4+F#4:4*2 | .:4 B3+D4:4*2
      - {instrument: bass, notes: "G2:12 C3:12 D3:12 G2:12 E2:12 A2:12 D2:12 G2:12"}
