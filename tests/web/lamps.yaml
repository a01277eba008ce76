# Shows its input: a lamp along the top for each held control, and a red dot at the pointer.
format: 1
title: Lamps
size: [400, 300]
vars: {score: 7}
controls:
  left: Left
  right: Right
  up: Up
  down: Down
  fire: Shoot
  bomb: Bomb
  ogg: {keys: o}
  wav: {keys: v}
  damaged: {keys: b}
sounds:
  beep: {wave: sine, pitch: 1000, length: 3, sustain: 1}
  from_ogg: tone.ogg
  from_wav: tone.wav
  from_mp3: silence.mp3
  from_damaged: damaged.ogg
music:
  hum: {tempo: 60, steps: 1, voices: [{wave: sine, sustain: 1, notes: "A4:20"}]}
rules:
  - {on: press bomb, do: {sound: {name: beep, pitch: 2, volume: 0.5}}}
  # One at a time: copies that overlap interfere, and that shifts the strongest pitch.
  - {on: every 1, if: held(ogg), do: {sound: from_ogg}}
  - {on: every 1, if: held(wav), do: {sound: from_wav}}
  - {on: press damaged, do: [{sound: from_mp3}, {sound: from_damaged}]}
entities:
  lamp:
    vars: {index: 0}
    shape: {box: [20, 20]}
    look: {color: white, alpha: 0}
    rules:
      - on: tick
        do:
          - let: {all: "[held(left), held(right), held(up), held(down), held(fire), held(bomb)]"}
          - set: {self.look.alpha: "1 if all[self.index] else 0"}
  dot:
    shape: {box: [12, 12]}
    look: {color: "#ff0000"}
    rules:
      - {on: tick, if: pointer(), do: {set: {self.x: pointer().x, self.y: pointer().y}}}
  stripe:
    shape: {box: [1, 10]}
    look: {color: white}
levels:
  first:
    music: hum
    place: [{type: dot, at: [200, 150]}]
    rules:
      - on: start
        do:
          - {each: range(6), as: n, do: {spawn: {type: lamp, at: [10 + 20 * n, 10], vars: {index: n}}}}
          - {each: range(100), as: n, do: {spawn: {type: stripe, at: [0.5 + 4 * n, 295]}}}
