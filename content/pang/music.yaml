music:
  overture:
    tempo: 126
    volume: 0.8
    patterns:
      call: G4:2 C5:2 E5:2 G5:4 E5:2 G5:2 A5:2 | G5:6 E5:2 C5:4 .:4 | A4:2 C5:2 F5:2 A5:4 F5:2 A5:2 C6:2 | B5:6 G5:2 D5:4 .:4
      reply: E5:2 G5:2 C6:4 B5:2 A5:2 G5:4 | A5:3 G5:3 E5:2 C5:4 E5:4 | F5:3 E5:3 D5:2 G5:3 A5:3 B5:2 | C6:12 .:4
      walk: C3:3 C3 G2:2 .:2 C3:2 E3:2 G2:2 .:2
    voices:
      - {instrument: brass, echo: 0.2, notes: call reply}
      - instrument: arp
        volume: 0.35
        notes: C4+E4+G4:32 C4+F4+A4:16 B3+D4+G4:16 C4+E4+G4:16 C4+E4+A4:16 D4+F4+A4:8 D4+G4+B4:8 C4+E4+G4:16
      - {instrument: bass, notes: "walk*2 walk^5 walk^-5 walk A2:6 E3:2 A2:8 D3:8 G2:8 walk"}
      - {volume: 0.6, notes: "(k . h . s . h k . k h . s . h .)*7 k . h . s . s s t . t . s s x ."}

  # The four tunes of the stages.
  harbour:
    tempo: 140
    volume: 0.7
    patterns:
      skip: A5:2 F5 A5:3 C6:2 A5:2 G5:2 F5:4 | D5:2 F5 Bb5:3 A5:2 G5:2 F5:2 D5:4
      ask: E5:2 G5 C6:3 Bb5:2 A5:2 G5:2 E5:2 G5:2 | A5:3 G5:3 F5:2 C5:4 .:4
      tell: C5:2 E5 G5:3 Bb5:2 A5:2 G5:2 E5:2 C5:2 | F5:2 .:2 F5 F5 .:2 F5:4 .:4
      bridge: D6:6 C6:2 Bb5:4 F5:4 | C6:6 Bb5:2 A5:4 F5:4 | G5:2 A5:2 Bb5:2 D6:4 C6:2 Bb5:2 A5:2 | G5:8 C5:2 D5:2 E5:2 G5:2
      sway: F2:3 A2:3 C3:2 F2:3 A2:3 C3:2
      chop: (.:2 F4+A4+C5 .)*4
      low: sway sway^5 sway^7 sway
      high: chop chop^5 chop^-5 chop
    voices:
      - {instrument: pulse, echo: 0.2, notes: skip ask skip tell bridge skip tell}
      - {instrument: pluck, volume: 0.45, pan: 0.3, notes: high*2 chop^5 chop chop^5 chop^-5 high}
      - {instrument: bass, notes: low*2 sway^5 sway sway^5 sway^7 low}
      - {volume: 0.55, notes: "(k . h s . . k h k . h s . h s .)*3 k . h s . . k h t t . t s . s s"}
  caravan:
    tempo: 132
    volume: 0.7
    patterns:
      dune: D5:2 F5:2 A5:3 Bb5 A5:2 G5 F5 E5:2 F5:2 | D5:4 A4:2 D5:2 F5:4 .:4
      rise: G5:2 Bb5:2 D6:3 C6 Bb5:2 A5 G5 F5:2 G5:2 | A5:4 E5:2 C#5:2 A4:4 .:4
      rest: Bb5:3 A5 G5:2 F5:2 E5:3 F5 E5:2 C#5:2 | D5:12 .:4
      oasis: F5:4 A5:4 C6:6 A5:2 | G5:4 E5:4 C5:6 E5:2 | D5:2 F5:2 Bb5:4 A5:2 G5:2 F5:4 | E5:2 F5 E5 C#5:2 E5:2 A5:8
      plod: D2:3 D3 .:2 A2:2 D2:2 D2:2 A2:2 D3:2
      verse: plod*2 plod^5 plod^7 plod*2 G2:8 A2:8 plod
    voices:
      - {instrument: flute, echo: 0.3, notes: dune rise dune rest oasis dune rest}
      - instrument: pad
        volume: 0.4
        notes: >-
          D4+F4+A4:32 D4+G4+Bb4:16 C#4+E4+A4:16 D4+F4+A4:32 D4+G4+Bb4:8 C#4+E4+A4:8 D4+F4+A4:16
          C4+F4+A4:16 C4+E4+G4:16 D4+F4+Bb4:16 C#4+E4+A4:16 D4+F4+A4:32 D4+G4+Bb4:8 C#4+E4+A4:8 D4+F4+A4:16
      - {instrument: bass, notes: verse plod^3 plod^-2 plod^-4 plod^7 plod*2 G2:8 A2:8 plod}
      - {volume: 0.55, notes: k . t . h h t . k . h . c . h h}
  skyline:
    tempo: 148
    swing: 0.25
    volume: 0.7
    patterns:
      strut: B4:2 D5:2 G5:2 . B5:3 A5:2 G5:2 D5:2 | E5:2 G5:2 . E5:3 C5:4 .:4
      turn: A4:2 D5:2 F#5:2 . A5:3 G5:2 F#5:2 A5:2 | G5:2 Bb5 B5 D6:2 B5:2 G5:4 .:4
      close: D6:2 C6:2 A5:2 F#5:2 D5:2 E5:2 F#5:2 A5:2 | G5:4 D5:2 G5:2 .:8
      lights: E6:4 C6:2 G5:4 A5:2 C6:4 | D6:4 B5:2 G5:4 A5:2 B5:4 | C#6:4 A5:2 E5:4 G5:2 A5:4 | D6:2 . D6 .:2 C6:2 A5:2 F#5:2 D5:4
      stroll: G2:2 B2:2 D3:2 E3:2 G3:2 E3:2 D3:2 B2:2
      stab: .:4 G4+B4+D5:2 .:4 G4+B4+D5 .:3 G4+B4+D5:2
      low: stroll stroll^-7 stroll^-5 stroll
      high: stab stab^-7 stab^-5 stab
    voices:
      - {instrument: lead, volume: 0.8, notes: strut turn strut close lights strut close}
      - {instrument: organ, volume: 0.35, pan: -0.3, notes: high*2 stab^-7 stab stab^2 stab^-5 high}
      - {instrument: bass, notes: low*2 stroll^-7 stroll stroll^2 stroll^-5 low}
      - {volume: 0.55, notes: k . h h s . h . k . k h s . o .}
  summit:
    tempo: 156
    volume: 0.7
    patterns:
      climb: E5:3 B4:3 E5:2 G5:3 F#5:3 E5:2 | G5:3 E5:3 G5:2 C6:6 B5:2
      ledge: A5:3 F#5:3 D5:2 F#5:2 A5:2 D6:4 | B5:6 A5:2 F#5:4 D#5:4
      peak: A5:2 B5:2 A5:2 F#5:2 D5:4 F#5:4 | E5:12 .:4
      view: C6:8 B5:4 G5:4 | D6:8 A5:4 F#5:4 | G5:2 A5:2 B5:2 D6:2 G6:4 D6:4 | D#6:4 B5:4 F#5:2 A5:2 B5:4
      drive: (E2 . E3 E2)*4
      first: drive drive^-4 drive^-2 drive^-5
      second: drive drive^-4 drive^-2 drive
      home: E4+G4+B4:16 E4+G4+C5:16 D4+F#4+A4:16
    voices:
      - {instrument: brass, echo: 0.25, notes: climb ledge climb peak view climb peak}
      - instrument: arp
        volume: 0.35
        notes: >-
          home D#4+F#4+B4:16 home E4+G4+B4:16
          E4+G4+C5:16 D4+F#4+A4:16 D4+G4+B4:16 D#4+F#4+B4:16 home E4+G4+B4:16
      - {instrument: synth_bass, volume: 0.7, notes: first second drive^-4 drive^-2 drive^3 drive^-5 second}
      - {volume: 0.55, notes: "(k . h . s . h . k k h . s . h h)*3 k . h . s . h . s s t t s s s! s!"}

  hurry:
    tempo: 184
    volume: 0.7
    patterns:
      fret: A5 . A5 . E5 . A5 . C6 B5 A5 G#5 A5:2 E5:2
      thud: (A2 . A3 .)*4
    voices:
      - {instrument: pulse, notes: fret*2 fret^1 fret^2}
      - {instrument: synth_bass, volume: 0.7, notes: thud*2 thud^1 thud^2}
      - {volume: 0.55, notes: k h s h}
  fanfare:
    tempo: 160
    loop: false
    voices:
      - {instrument: brass, notes: "C5 E5 G5 C6:3 A5:2 F5 A5 C6 D6:3 B5:2 | E6:10 .:6"}
      - {instrument: arp, volume: 0.4, notes: "C4+E4+G4:8 F4+A4+C5:4 G4+B4+D5:4 | G4+C5+E5:10 .:6"}
      - {instrument: bass, notes: "C3:8 F2:4 G2:4 | C3:10 .:6"}
  lament:
    tempo: 92
    loop: false
    voices:
      - {instrument: flute, echo: 0.3, notes: "G5:3 Eb5 C5:4 Ab5:3 F5 D5:4 | Eb5:2 D5:2 B4:4 C5:8"}
      - {instrument: bass, notes: "C3:8 F2:8 | G2:8 C2:8"}
  postcard:
    tempo: 100
    beats: 3
    volume: 0.7
    patterns:
      waltz: C3:4 G3+C4+E4:4 G3+C4+E4:4
    voices:
      - instrument: bell
        echo: 0.3
        notes: >-
          E5:6 G5:2 C6:4 | A5:6 F5:2 C5:4 | D5:4 G5:4 B5:4 | G5:12 |
          E5:6 G5:2 E6:4 | C6:6 A5:2 F5:4 | G5:4 B5:4 D6:4 | C6:12
      - {instrument: pluck, volume: 0.6, notes: (waltz waltz^5 waltz^-5 waltz)*2}
