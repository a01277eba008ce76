music:
  anthem:
    tempo: 116
    patterns:
      march: D2:3 D2 D3:2 D2:2 D2:3 D2 A2:2 D3:2
    voices:
      - instrument: brass
        echo: 0.25
        notes: >-
          D4:3 A4:3 D5:6 E5:2 F5:2 | F5:6 D5:2 Bb4:8 | C5:3 F5:3 A5:6 G5:2 F5:2 | G5:6 E5:2 C5:8 |
          D5:3 A5:3 D6:6 C6:2 A5:2 | Bb5:6 A5:2 F5:4 D5:4 | G5:3 A5:3 Bb5:2 A5:4 G5:4 | A5:8 C#5:4 E5:4
      - instrument: pad
        volume: 0.6
        notes: >-
          D4+F4+A4:16 D4+F4+Bb4:16 C4+F4+A4:16 C4+E4+G4:16
          D4+F4+A4:16 D4+F4+Bb4:16 D4+G4+Bb4:16 C#4+E4+A4:16
      - {instrument: bass, notes: march march^-4 march^3 march^-2 march march^-4 march^5 march^-5}
      - {volume: 0.7, notes: "(k . . k s . h . k . k . s . h h)*3 k . . k s . s s t . t t s s s! s!"}

  patrol:
    tempo: 124
    volume: 0.8
    patterns:
      pulse: A2 . A2 A3 . A2 E3 . A2 . A2 A3 . G3 E3 .
    voices:
      - instrument: pluck
        echo: 0.45
        notes: >-
          E5:3 A5:3 B5:2 C6:8 | B5:3 G5:3 E5:10 | F5:3 A5:3 C6:2 E6:8 | D6:3 B5:3 G5:10 |
          E6:3 C6:3 A5:2 B5:4 C6:4 | A5:16 | D5:3 F5:3 A5:2 D6:4 C6:4 | B5:8 G#5:8
      - {instrument: synth_bass, volume: 0.7, notes: pulse*2 pulse^-4 pulse^-2 pulse*2 pulse^5 pulse^-5}
      - {volume: 0.6, notes: k . h . s . h . k k h . s . h o}

  sea_breeze:
    tempo: 152
    volume: 0.8
    patterns:
      run: E2:2 E3 E2 E2:2 E3:2 E2:2 E3 E2 B2:2 E3:2
      call: B4:2 E5:2 F#5:2 G#5:4 B5:4 G#5:2 | A5:3 F#5:3 D5:6 E5:2 F#5:2 | E5:3 C#5:3 A4:2 C#5:2 E5:2 A5:4
      chords: E4+G#4+B4:16 D4+F#4+A4:16 C#4+E4+A4:16 D#4+F#4+B4:16
    voices:
      - instrument: lead
        echo: 0.25
        notes: >-
          call | G#5:3 F#5:3 E5:2 F#5:8 | call | B5:3 A5:3 G#5:2 F#5:4 B5:4 |
          C6:6 B5:2 G5:4 E5:4 | D6:6 C6:2 A5:4 F#5:4 | G#5:3 B5:3 E6:10 | E6:2 D#6:2 B5:2 G#5:2 E5:8 |
          E5:2 G5:2 C6:4 B5:2 C6:2 E6:4 | D6:3 A5:3 F#5:2 A5:4 D6:4 | B5:12 C#6:4 | D#6:8 F#5:4 A5:4
      - instrument: arp
        volume: 0.4
        notes: >-
          chords*2 E4+G4+C5:16 F#4+A4+D5:16 (E4+G#4+B4:16)*2
          E4+G4+C5:16 F#4+A4+D5:16 E4+F#4+B4:16 D#4+F#4+B4:16
      - {instrument: bass, notes: (run run^-2 run^5 run^7)*2 run^8 run^10 run*2 run^8 run^10 run^7*2}
      - {volume: 0.7, notes: "x+k . h . s . h k k . h . s . h h (k . h . s . h k k . h . s . h h)*6 k . s . s . k s . s t t s s s! s!"}

  night_run:
    tempo: 138
    volume: 0.8
    patterns:
      groove: F2 . F2 F3 . F2 . Eb3 F3 . F2 . C3 Eb3 F3 .
      hook: C5:2 . F5:2 . Ab5:2 G5:2 F5 Eb5 F5:4 | .:2 C5:2 Eb5:2 F5:2 Ab5:3 Bb5:3 C6:2
    voices:
      - instrument: pulse
        echo: 0.35
        notes: >-
          hook | Db6:3 C6:3 Ab5:2 F5:8 | G5:3 Bb5:3 G5:2 Eb5:8 | hook | Db6:3 Eb6:3 F6:2 Db6:8 | C6:4 G5:4 E5:8 |
          F5:6 Bb5:6 Db6:4 | C6:6 Ab5:6 F5:4 | Ab5:6 Db6:6 F6:4 | Eb6:6 Bb5:6 G5:4 |
          Bb5:2 Db6:2 F6:4 Eb6:2 Db6:2 Bb5:4 | Ab5:2 C6:2 F6:4 Eb6:2 C6:2 Ab5:4 | F5:4 Ab5:4 Db6:8 | E6:8 C6:4 G5:4
      - instrument: pad
        volume: 0.55
        notes: >-
          F4+Ab4+C5:32 F4+Ab4+Db5:16 Eb4+G4+Bb4:16 F4+Ab4+C5:32 F4+Ab4+Db5:16 E4+G4+C5:16
          F4+Bb4+Db5:16 F4+Ab4+C5:16 F4+Ab4+Db5:16 Eb4+G4+Bb4:16 F4+Bb4+Db5:16 F4+Ab4+C5:16 F4+Ab4+Db5:16 E4+G4+C5:16
      - instrument: synth_bass
        volume: 0.8
        notes: >-
          groove*2 groove^-4 groove^-2 groove*2 groove^-4 groove^-5
          groove^5 groove groove^-4 groove^-2 groove^5 groove groove^-4 groove^-5
      - {volume: 0.7, notes: "(k . o . k+c . o h k . o . k+c . o h)*3 k . o . k+c . o h k . c c k+c . c c"}

  weightless:
    tempo: 160
    volume: 0.8
    patterns:
      drive: (B1:2 B2 B2)*4
      minor: (B4 D5 F#5 B5 F#5 D5)*2 B4 D5 F#5 D5
      major: (B4 D#5 F#5 B5 F#5 D#5)*2 B4 D#5 F#5 D#5
    voices:
      - instrument: brass
        echo: 0.3
        notes: >-
          F#5:12 B5:4 | B5:6 A5:2 G5:4 D5:4 | E5:12 A5:4 | A5:6 G5:2 F#5:4 C#5:4 |
          D5:4 F#5:4 B5:4 C#6:4 | D6:12 B5:4 | E6:6 D6:2 B5:4 G5:4 | A#5:8 C#6:8 |
          D6:3 B5:3 G5:2 D6:8 | E6:3 C#6:3 A5:2 E6:8 | F#6:6 E6:2 D6:4 A5:4 | B5:16 |
          G5:4 B5:4 E6:4 D6:4 | D6:6 B5:6 G5:4 | F#5:4 A#5:4 C#6:4 E6:4 | F#6:8 C#6:8
      - instrument: pluck
        volume: 0.4
        pan: 0.3
        notes: >-
          minor major^-4 major^-2 minor^-5 minor major^-4 minor^-7 major^-5
          major^-4 major^-2 major^3 minor minor^-7 major^-4 major^-5*2
      - instrument: bass
        notes: >-
          drive drive^8 drive^10 drive^7 drive drive^8 drive^5 drive^7
          drive^8 drive^10 drive^3 drive drive^5 drive^8 drive^7*2
      - {volume: 0.7, notes: "x+k . h h s . h . k k h h s . h . (k . h h s . h . k k h h s . h .)*6 k . s s t t s . k s s s t t s! s!"}

  showdown:
    tempo: 172
    volume: 0.85
    patterns:
      riff: C2 C2 C3 C2 C2 Db3 C2 C2 C3 C2 Bb2 C2 G2 Gb2 F2 Eb2
      threat: C5:3 C5:3 Eb5:2 Gb5:4 G5:4 | Bb5:2 G5:2 Gb5:2 F5:2 Eb5:2 F5:2 C5:4
    voices:
      - {instrument: lead, echo: 0.2, notes: "threat | threat^12 | threat^5 | Ab5:3 C6:3 Eb6:2 D6:4 C6:4 | B5:2 D6:2 F6:2 D6:2 B5:2 Ab5:2 G5:4"}
      - {instrument: arp, volume: 0.4, notes: "C4+Eb4+G4:64 C4+F4+Ab4:32 C4+Eb4+Ab4:16 B3+D4+G4:16"}
      - {instrument: synth_bass, notes: riff*4 riff^5*2 riff^8 riff^7}
      - {volume: 0.75, notes: "(k h s h k k s h)*7 s s t t s s s! x"}

  full_bloom:
    tempo: 184
    volume: 0.85
    patterns:
      minor: (G4 Bb4 D5 G5 Bb5 G5 D5 Bb4)*2
      major: (G4 B4 D5 G5 B5 G5 D5 B4)*2
      gallop: (G2:2 G2 G3)*4
    voices:
      - instrument: organ
        echo: 0.3
        notes: >-
          D6:8 G6:4 F6:4 | Eb6:8 C6:4 G5:4 | C6:8 F6:4 Eb6:4 | D6:8 Bb5:4 F5:4 |
          G5:4 Bb5:4 Eb6:4 D6:4 | C6:4 Eb6:4 G6:8 | F#6:6 D6:6 A5:4 | C6:4 Bb5:4 A5:4 F#5:4
      - {instrument: pluck, volume: 0.5, notes: minor minor^5 major^-2 major^3 major^-4 minor^5 major^-5*2}
      - {instrument: synth_bass, notes: gallop gallop^-7 gallop^-2 gallop^-9 gallop^-4 gallop^-7 gallop^-5*2}
      - {volume: 0.75, notes: "x+k h s k k h s h (k h s k k h s h)*6 s s s s t t t t"}

  fanfare:
    tempo: 150
    loop: false
    voices:
      - {instrument: brass, notes: "G4 C5 E5 G5:3 E5:2 Ab5:3 Ab5 Bb5:3 Bb5 | C6:12 .:4"}
      - {instrument: pad, notes: "C4+E4+G4:8 C4+Eb4+Ab4:4 D4+F4+Bb4:4 | E4+G4+C5:12 .:4"}
      - {instrument: bass, notes: "C3:8 Ab2:4 Bb2:4 | C3:12 .:4"}
      - {notes: "k . . s k . s . k . s s k . s s | x+k .:15"}
