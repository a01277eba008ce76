# Sounds that any game can name. A game's own sound of the same name takes the place of one here.
format: 1
sounds:
  menu_move: {wave: triangle, pitch: A5, length: 0.06, volume: 0.6}
  menu_select: {notes: E5 B5 E6 -, length: 0.2, duty: 0.25, sustain: 0.3, lowpass: 6000, volume: 0.7}
  menu_back: {wave: triangle, notes: B4 E4 -, length: 0.16, sustain: 0.3, volume: 0.7}

  blip: {pitch: E5, length: 0.07, sustain: 0.3, lowpass: 5000, volume: 0.7}
  bump:
    vary: 0.5
    layers:
      - {wave: triangle, pitch: 230, slide: -10, length: 0.11}
      - {wave: noise, pitch: 200, length: 0.03, lowpass: 1800, volume: 0.35}
  jump: {pitch: D4, slide: 15, length: 0.18, duty: 0.25, sustain: 0.2, lowpass: 4500, volume: 0.7}

  shoot:
    vary: 0.7
    volume: 0.6
    layers:
      - {pitch: 1300, slide: -26, length: 0.14, duty: 0.25, lowpass: 6000}
      - {wave: noise, pitch: 1200, length: 0.03, highpass: 2000, volume: 0.3}
  hit:
    vary: 1
    volume: 0.85
    layers:
      - {wave: noise, pitch: 700, slide: -20, length: 0.12, volume: 0.7}
      - {pitch: 260, slide: -14, length: 0.1, lowpass: 2500, volume: 0.7}
  explosion:
    vary: 1.5
    layers:
      - {wave: noise, pitch: 320, slide: -32, length: 0.75, lowpass: 3000}
      - {wave: sine, pitch: 115, slide: -19, length: 0.4, volume: 0.7}
      - {wave: noise, pitch: 1500, slide: -12, length: 0.08, volume: 0.4}

  pickup: {notes: G5 D6 G6 - - -, length: 0.27, duty: 0.25, sustain: 0.15, lowpass: 7000, volume: 0.7}
  power_up:
    notes: (C4 G4 C5) (C4 G4 C5)^4 (C4 G4 C5)^7 (C4 G4 C5:3)^12
    length: 0.52
    sustain: 0.5
    lowpass: 5000
    echo: 0.25
    volume: 0.7
  extra_life:
    layers:
      - {instrument: pulse, notes: "D5 A5 F#5 D6 A5 F#6:4", length: 0.65, volume: 0.7}
      - {instrument: bell, notes: "D6:2 F#6:2 A6 D7:4", length: 0.65, echo: 0.3, volume: 0.35}

  win:
    layers:
      - {instrument: lead, notes: "G4 C5 E5 G5:2 E5 A5:2 B5:2 C6:6", length: 1.5, echo: 0.2, volume: 0.7}
      - {instrument: pulse, notes: "E4 G4 C5 E5:2 C5 F5:2 G5:2 E5:6", length: 1.5, volume: 0.4}
      - {instrument: bass, notes: "C3:3 G2:3 F2:2 G2:2 C3:6", length: 1.5, volume: 0.55}
  lose:
    layers:
      - {instrument: pulse, notes: "E5:2 C5:2 B4:2 G#4:2 A4:6", length: 1.4, vibrato: 0.3, volume: 0.7}
      - {instrument: bass, notes: "A3:2 F3:2 D3:2 E3:2 A2:6", length: 1.4, volume: 0.6}
