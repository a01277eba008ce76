sounds:
  spark: {duty: 0.25, pitch: 700, slide: 14, length: 0.1, vary: 0.5, volume: 0.35}
  march: {wave: triangle, pitch: E2, noise: 0.08, slide: -3, length: 0.11, volume: 0.8}
  squish: {pitch: 480, noise: 0.45, slide: -22, length: 0.16, vary: 2, volume: 0.55}
  crumble: {wave: noise, pitch: 500, slide: -10, length: 0.09, vary: 3, volume: 0.3}
  buzz: {wave: saw, pitch: B3, vibrato: 1.5, vibrato_rate: 20, sustain: 0.8, length: 0.3, lowpass: 1800, volume: 0.2}
  curl: {wave: triangle, notes: G4 E4 C4, length: 0.15, volume: 0.3}
  ricochet: {wave: bell, pitch: 1900, slide: -12, length: 0.2, volume: 0.5}
  whine: {wave: saw, pitch: 880, slide: 7, vibrato: 0.8, vibrato_rate: 26, sustain: 0.8, length: 1.4, volume: 0.18}
  skitter: {wave: noise, notes: (C7 . A6 .)*4, length: 0.7, volume: 0.3}
  spit: {wave: noise, pitch: 1500, slide: -16, length: 0.16, volume: 0.4}
  downpour: {wave: sine, pitch: 900, slide: -24, length: 0.7, volume: 0.4}
  shriek: {wave: saw, pitch: 330, slide: 14, vibrato: 3, vibrato_rate: 24, sustain: 0.7, length: 1, volume: 0.5}
  cleared: {instrument: pulse, notes: E5 G#5 B5 E6 - B5 E6 - - -, length: 0.9, echo: 0.3}
  snuffed:
    layers:
      - {wave: noise, pitch: 900, slide: -36, length: 1}
      - {instrument: bell, notes: B5 G5 E5 Bb4, length: 0.6, volume: 0.6}

music:
  # No drums: the swarm's own steps are the beat.
  nocturne:
    tempo: 104
    volume: 0.5
    voices:
      - instrument: pluck
        echo: 0.35
        notes: >
          E5:2 . E5 G5:2 B5:2 A#5:2 B5:2 G5:4 | E5:2 . E5 G5:2 C6:2 B5:2 C6:2 G5:4 |
          A5:2 . A5 C6:2 E6:2 D6:2 C6:2 A5:4 | B5:2 A5:2 G5:2 F#5:2 D#5:4 B4:4 |
          G5:4 F#5:2 E5:2 B4:4 E5:4 | G5:4 A5:2 G5:2 E5:8 |
          C5:2 E5:2 A5:2 G5:2 F#5:2 E5:2 C5:4 | B4:2 D#5:2 F#5:2 A5:2 B5:4 ....
      - {instrument: pad, volume: 0.6, notes: "E3+G3+B3:16 | E3+G3+C4:16 | E3+A3+C4:16 | D#3+F#3+B3:16"}
  royal_fury: {extends: nocturne, tempo: 176}
  overture:
    extends: nocturne
    tempo: 84
    volume: 0.6
