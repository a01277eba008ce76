format: 1
title: Benchmark, sentries that look for a hero between walls
size: [800, 600]
vars: {count: 400, sightings: 0}

sprites:
  blob: {file: art/blob.png, size: [12, 16]}
  rabbit: art/bunny.png

entities:
  wall: {shape: {box: [40, 40]}, look: gray}
  hero:
    look: {sprite: rabbit}
    rules: [{on: tick, do: {set: {self.position: "vector(200, 60 * time()) + [400, 300]"}}}]
  sentry:
    look: {sprite: blob}
    rules:
      - on: tick
        do:
          - let: {sees: "not ray(self, vector(200, 60 * time()) + [400, 300], wall)"}
          - set: {self.look.frame: 1 if sees else 0}
          - {if: sees, then: {add: {game.sightings: 1}}}

levels:
  yard:
    place: [{type: hero, at: [600, 300]}]
    rules:
      - on: start
        do:
          - each: range(20)
            do: {spawn: {type: wall, at: [20 + it * 153 % 760, 20 + it * 129 % 560]}}
          - each: range(game.count)
            do: {spawn: {type: sentry, at: [20 + it * 37.713 % 760, 20 + it * 91.317 % 560]}}
