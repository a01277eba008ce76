sounds:
  zap: {wave: saw, pitch: 1250, slide: -20, length: 0.12, vary: 1, volume: 0.4}
  thrust: {wave: noise, pitch: 160, lowpass: 900, length: 0.18, attack: 0.03, volume: 0.35}
  warp: {wave: sine, pitch: 220, slide: 36, vibrato: 2, vibrato_rate: 30, length: 0.3, volume: 0.6}
  warble: {wave: triangle, pitch: 740, vibrato: 3, vibrato_rate: 7.5, sustain: 0.8, length: 0.4, volume: 0.25}
  plasma: {duty: 0.25, pitch: 520, slide: -14, length: 0.18, volume: 0.4}
  cleared: {instrument: bell, notes: D5 A5 D6 F6 A6 - - -, length: 0.8, echo: 0.3}
  slurp: {wave: sine, pitch: 180, slide: 14, vibrato: 3, vibrato_rate: 22, length: 0.2, volume: 0.35}
  comet_alarm: {duty: 0.5, notes: A5 . A5 . A5 ., length: 0.9, volume: 0.3}
  comet: {wave: noise, pitch: 2200, slide: -30, attack: 0.9, length: 1.6, volume: 0.6}
  clank: {wave: bell, pitch: 1700, length: 0.1, vary: 1, volume: 0.4}
  gape: {wave: organ, pitch: 196, slide: 12, length: 0.35, volume: 0.45}
  roar: {wave: saw, noise: 0.4, pitch: 70, vibrato: 2, vibrato_rate: 12, sustain: 0.8, length: 1.2, lowpass: 1400}
  rev: {wave: saw, pitch: 90, slide: 30, attack: 0.7, length: 1, lowpass: 2500, volume: 0.6}
  crack:
    vary: 2
    layers:
      - {wave: noise, pitch: 420, slide: -22, length: 0.4, volume: 0.7}
      - {wave: sine, pitch: 95, slide: -12, length: 0.22}
  wreck:
    layers:
      - {wave: noise, pitch: 600, slide: -40, length: 1.3}
      - {wave: saw, pitch: 330, slide: -36, length: 0.9, volume: 0.5}

music:
  adrift:
    tempo: 116
    volume: 0.6
    patterns:
      throb: D2:2 . D2 D3:2 D2:2 . D2 D2:2 A2:2 D3:2
    voices:
      - instrument: flute
        echo: 0.4
        notes: >
          A4:6 D5:2 F5:4 E5:4 | D5:6 F5:2 Bb5:8 | A5:6 G5:2 F5:4 C5:4 | E5:12 .... |
          A4:6 D5:2 F5:4 A5:4 | Bb5:6 A5:2 F5:4 D5:4 | G5:6 F5:2 E5:4 C5:4 | C#5:8 E5:4 ....
      - instrument: arp
        volume: 0.3
        notes: >
          D4+F4+A4:16 | D4+F4+Bb4:16 | C4+F4+A4:16 | C4+E4+G4:16 |
          D4+F4+A4:16 | D4+F4+Bb4:16 | C4+E4+G4:16 | C#4+E4+A4:16
      - instrument: synth_bass
        volume: 0.7
        notes: throb throb^-4 throb^3 throb^-2 throb throb^-4 throb^-2 throb^-5
      - {volume: 0.6, notes: k . h . s . h k . k h . s . h h}
  grind: {extends: adrift, tempo: 164}
  far_off:
    tempo: 84
    volume: 0.6
    voices:
      - {instrument: bell, echo: 0.5, notes: "D5:4 A5:4 F5:4 E5:4 | D5:4 Bb5:4 F5:8 | C5:4 G5:4 E5:4 D5:4 | C#5:4 E5:4 A5:8"}
      - {instrument: pad, volume: 0.6, notes: "D3+A3+F4:16 | Bb2+F3+D4:16 | C3+G3+E4:16 | A2+E3+C#4:16"}
