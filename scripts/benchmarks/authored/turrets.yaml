format: 1
title: Benchmark, turrets that aim and fire at a hero
size: [800, 600]
vars: {count: 400, hits: 0, hero: none}

sprites:
  blob: {file: art/blob.png, size: [12, 16]}
  rabbit: art/bunny.png
  orb: {file: art/ball.png, size: [8, 8]}

entities:
  player:
    shape: {box: [26, 37]}
    look: {sprite: rabbit}
    rules:
      - {on: tick, do: {set: {self.position: "vector(200, 60 * time()) + [400, 300]"}}}
      - {on: touch shot, do: [{add: {game.hits: 1}}, {destroy: other}]}

  turret:
    vars: {reload: 0, aim: 0}
    look: {sprite: blob}
    rules:
      - on: tick
        do:
          - set: {self.aim: "direction(self, game.hero)"}
          - add: {self.reload: -1}
          - if: self.reload <= 0
            then:
              - set: {self.reload: 40}
              - spawn: {type: shot, speed: 200, heading: self.aim}

  shot: {shape: {box: [8, 8]}, look: {sprite: orb}, edges: destroy}

levels:
  range:
    rules:
      - on: start
        do:
          - spawn: player
          - set: {game.hero: first(player)}
          - each: range(game.count)
            do:
              - spawn:
                  type: turret
                  at: [20 + it * 37.713 % 760, 20 + it * 91.317 % 560]
                  vars: {reload: it % 40}
