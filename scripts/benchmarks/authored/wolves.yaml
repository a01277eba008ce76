format: 1
title: Benchmark, a pack that circles its prey and now and then calls to it
size: [800, 600]
vars: {count: 1000, howls: 0, prey: none}

sprites:
  blob: {file: art/blob.png, size: [12, 16]}
  rabbit: art/bunny.png

entities:
  rabbit:
    look: {sprite: rabbit}
    rules:
      - {on: tick, do: {set: {self.position: "vector(100, 60 * time()) + [400, 300]"}}}
      - {on: signal howl, do: {add: {game.howls: 1}}}

  wolf:
    vars: {breath: 1, tracks: []}
    look: {sprite: blob}
    rules:
      - {on: tick, do: {set: {self.velocity: "vector(60, direction(self, game.prey) + 80)"}}}
      - on: every self.breath
        do:
          - signal: {name: howl, to: game.prey}
          - append: {self.tracks: self.position}
          - {if: len(self.tracks) > 4, then: {remove_at: {self.tracks: 0}}}

levels:
  moor:
    rules:
      - on: start
        do:
          - spawn: rabbit
          - set: {game.prey: first(rabbit)}
          - each: range(game.count)
            do:
              - spawn:
                  type: wolf
                  at: [20 + it * 37.713 % 760, 20 + it * 91.317 % 560]
                  vars: {breath: 1 + it % 60 / 60}
