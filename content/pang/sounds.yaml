sounds:
  harpoon:
    vary: 0.5
    volume: 0.55
    layers:
      - {wave: noise, pitch: 900, slide: 14, length: 0.22, highpass: 900, volume: 0.5}
      - {wave: triangle, pitch: 300, slide: 19, length: 0.26, vibrato: 1.5, vibrato_rate: 30}
  gunshot:
    vary: 1
    volume: 0.4
    layers:
      - {wave: noise, pitch: 1500, slide: -20, length: 0.06}
      - {pitch: 700, slide: -22, length: 0.07, duty: 0.25, lowpass: 4000}
  pop:
    vary: 0.6
    layers:
      - {wave: sine, pitch: 520, slide: -20, length: 0.12}
      - {wave: noise, pitch: 1100, slide: -16, length: 0.14, volume: 0.6}
  clink: {wave: bell, pitch: E7, length: 0.09, volume: 0.25, vary: 1}
  clamp: {wave: bell, notes: B5 E6 -, length: 0.16, noise: 0.2, volume: 0.5}
  crumble: {wave: noise, notes: C5 G4 A4 D4, length: 0.24, lowpass: 3500, volume: 0.7, vary: 1}
  ouch:
    layers:
      - {wave: noise, pitch: 500, slide: -24, length: 0.3}
      - {wave: saw, pitch: 330, slide: -12, length: 0.35, lowpass: 2500}
  tumble: {wave: triangle, pitch: A5, slide: -26, length: 1.1, vibrato: 1, vibrato_rate: 11, sustain: 0.5, volume: 0.6}
  shield_break: {wave: bell, notes: E7 B6 G6 D6 B5, length: 0.35, noise: 0.25}
  freeze: {wave: bell, notes: C7 G6 E7 C7 G7 - -, length: 0.6, echo: 0.4, volume: 0.7}
  slow_down: {wave: triangle, pitch: A5, slide: -19, length: 0.7, vibrato: 1, sustain: 0.4}
  clock_tick: {wave: triangle, pitch: B5, length: 0.06, volume: 0.7}
  go: {notes: G5 C6 -, length: 0.2, duty: 0.25, lowpass: 5000, volume: 0.4}
  bonus: {notes: C6 E6 G6 C6 E6 G6 C7 -, length: 0.5, duty: 0.25, lowpass: 6000, volume: 0.5}
  snip: {wave: noise, notes: C7 - G7, length: 0.12, highpass: 2500, volume: 0.6, vary: 1}
  chatter: {notes: E6 A6 E6 B6 G6 C7, length: 0.36, duty: 0.125, vibrato: 1, vibrato_rate: 28, volume: 0.35}
  screech: {wave: saw, pitch: E7, slide: -7, length: 0.35, vibrato: 0.8, vibrato_rate: 24, lowpass: 5000, volume: 0.25}
  squeak: {wave: triangle, pitch: C6, slide: 14, length: 0.16, vary: 2, volume: 0.6}
  dizzy: {wave: sine, pitch: G5, slide: -5, length: 0.6, vibrato: 3, vibrato_rate: 9, sustain: 0.4, volume: 0.6}
  incoming: {wave: triangle, notes: A5 - A5, length: 0.2, volume: 0.4}
  join: {notes: C5 E5 G5 C6 G5 C6 -, length: 0.45, duty: 0.25, lowpass: 5000, volume: 0.45}
  bang:
    layers:
      - {wave: noise, pitch: 700, slide: -34, length: 1.1}
      - {wave: sine, pitch: 140, slide: -24, length: 0.6}
