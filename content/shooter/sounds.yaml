sounds:
  pew: {wave: square, duty: 0.25, pitch: 1250, slide: -20, length: 0.07, volume: 0.3, vary: 0.7, lowpass: 5000}
  tick: {wave: noise, pitch: 2400, length: 0.03, volume: 0.14, vary: 2}
  zap: {wave: saw, pitch: 620, slide: -14, length: 0.14, volume: 0.25, vary: 1, lowpass: 3000}
  launch: {wave: noise, pitch: 500, slide: 16, attack: 0.05, length: 0.4, volume: 0.3}
  chime: {wave: bell, notes: E6 B6 -, length: 0.2, volume: 0.4}
  boost: {wave: saw, noise: 0.5, pitch: 90, slide: 36, attack: 0.2, length: 1.3, volume: 0.5, lowpass: 3500}
  charge: {wave: organ, pitch: 110, slide: 36, vibrato: 1, vibrato_rate: 14, attack: 1.2, length: 1.6, volume: 0.6}
  siren: {wave: saw, notes: (A4 - - Eb4 - -)*4, length: 2.8, sustain: 0.8, lowpass: 1800, volume: 0.45}
  pop:
    vary: 3
    volume: 0.55
    layers:
      - {wave: noise, pitch: 700, slide: -26, length: 0.25}
      - {wave: sine, pitch: 170, slide: -18, length: 0.14}
  slam:
    volume: 0.55
    layers:
      - {wave: sine, pitch: 120, slide: -14, length: 0.3}
      - {wave: bell, pitch: 233, length: 0.4, volume: 0.4}
  boom:
    vary: 2
    volume: 0.8
    layers:
      - {wave: noise, pitch: 380, slide: -30, length: 0.75}
      - {wave: sine, pitch: 105, slide: -18, length: 0.5}
  crash:
    layers:
      - {wave: noise, pitch: 600, slide: -36, length: 1.1}
      - {wave: square, pitch: 700, slide: -40, vibrato: 2, vibrato_rate: 18, length: 0.9, volume: 0.35}
  bomb:
    layers:
      - {wave: noise, pitch: 1500, slide: -50, length: 1.8}
      - {wave: sine, pitch: 90, slide: -16, length: 1.3}
      - {wave: noise, pitch: 240, slide: -20, length: 1.2, delay: 0.3}
