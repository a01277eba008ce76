# What the launcher sounds like. This file is loaded on its own.
format: 1
title: Arcade

sounds:
  coin:
    layers:
      - {wave: noise, pitch: 2400, length: 0.03, highpass: 3000, volume: 0.25}
      - {instrument: bell, notes: "A5 D6 F#6 A6:4", length: 0.45, echo: 0.25, volume: 0.55}

music:
  # Slow and soft, since it plays for as long as someone browses.
  lobby:
    tempo: 92
    swing: 0.15
    volume: 0.4
    patterns:
      walk: D2:3 D2 .:2 A2:2 D3:3 A2 .:2 D2:2
    voices:
      - instrument: bell
        volume: 0.55
        echo: 0.4
        notes: >-
          .:4 F#5:2 A5:2 C#6:6 A5:2 | B5:4 F#5:4 .:4 D5:2 E5:2 | F#5:6 D5:2 B4:4 .:4 | .:4 E5:2 F#5:2 A5:4 E5:4 |
          .:4 F#5:2 A5:2 E6:6 C#6:2 | D6:4 B5:4 .:4 F#5:2 A5:2 | B5:6 G5:2 F#5:4 D5:4 | E5:8 .:8
      - instrument: pad
        volume: 0.5
        notes: D4+F#4+A4+C#5:16 B3+D4+F#4+A4:16 G3+B3+D4+F#4:16 A3+C#4+E4+B4:16
      - {instrument: bass, volume: 0.6, notes: walk walk^-3 walk^5 walk^7}
      - {volume: 0.25, notes: k . . . h . . h . . k . h . . .}
