format: 1
title: Artillery
description: Two guns take turns. Mind the wind, and hit the other or the ground beneath it.
size: [800, 500]
vars: {players: 1, wind: 0, shooter: none}      # with players: 2, a person has the blue gun
seats: game.players
controls: {left: Aim left, right: Aim right, up: More power, down: Less power, fire: Fire}
functions:
  wave(x, i): sin(x * (0.4 + 0.55 * i * i) + level.phases[i]) * 50 / (1 + i * i)
  hill(x): 325 + sum(wave(x, i) for i in range(4))
actions:
  raise_hills:
    - each: range(1, 800, 2)
      as: x
      do:
        - let: {top: hill(x)}
        - each: level.strata
          do: {paint: {board: land, value: it.soil, box: [2, 400], at: [x, top + it.depth + 200]}}
  give_turn(to):
    - set: {game.shooter: to, game.wind: "randint(-9, 9)"}
    - to.take_turn: {}
entities:
  gun:
    vars:
      name: "'RED'"
      color: tomato
      facing: 1
      health: 100
      angle: 60
      power: 50
      trim: random(0.8, 1.2)                    # how far the computer misjudges; it learns
    shape: {box: [20, 16]}
    look: {sprite: tank, tint: self.color, flip_x: self.facing < 0, layer: 2}
    gravity: 500
    walker: {controls: false}
    functions:
      foe: first([g for g in all(gun) if g != self] or [self])
      human: self.seat <= game.players
      gap: abs(foe().x - self.x)
      aim(length): vector(length, -90 + self.facing * (90 - self.angle))
      # The power for level ground, less the wind's drift, times the trim.
      range_needed: max(40, gap() - self.facing * game.wind * 12)
      best_power: round(clamp(self.trim * sqrt(range_needed() * 7 / sin(2 * self.angle)), 10, 100))
    actions:
      dig_in:
        - set: {self.y: "max(hill(self.x + side) for side in [-12, 0, 12]) - 8"}
        - paint: {board: land, value: air, box: [36, 80], at: "self.position - [0, 32]"}
      take_turn: {state: aiming if human() else thinking}
      swing(by): {set: {self.angle: "clamp(self.angle - by * self.facing, 5, 85)"}}
      charge(by): {set: {self.power: "clamp(self.power + by, 10, 100)"}}
      shoot:
        - spawn: {type: shell, at: self.position + aim(22), velocity: aim(self.power * 6.5)}
        - sound: shoot
        - state: waiting
      learn(x):
        - let: {share: "max(1, abs(x - self.x)) / max(1, gap())"}
        - cases:
            - if: share > 0.25
              then: {set: {self.trim: "self.trim / clamp(sqrt(share), 0.88, 1.12)"}}
            - if: not human()                   # a hill is in the way
              then: {set: {self.angle: "min(self.angle + 8, 76)"}}
      hurt(by):
        - add: {self.health: "-min(by, self.health)"}
        - {if: by > 0, then: {spawn: {type: floating_score, vars: {points: -by}}}}
        - {if: self.health == 0, then: [{particles: fireball}, {destroy: self}]}
    rules:
      - {on: spawn, do: [{spawn: barrel}, {spawn: health_label}]}
      - {on: edge bottom, do: {hurt: 100}}
    states:
      waiting: {}
      aiming:
        rules:
          - {on: hold left, do: {swing: -0.5}}
          - {on: hold right, do: {swing: 0.5}}
          - {on: hold up, do: {charge: 0.5}}
          - {on: hold down, do: {charge: -0.5}}
          - {on: press fire, do: {shoot: {}}}
      thinking:
        rules:
          - {on: tick, do: {charge: 0.5 * sign(best_power() - self.power)}}
          - {on: after 1.5, do: {shoot: {}}}
  barrel:
    attach: {offset: [0, -3]}
    look: {sprite: barrel, tint: self.owner.color, layer: 1}
    rules:
      - {on: tick, do: {set: {self.look.angle: "direction([0, 0], self.owner.aim(1))"}}}
  caption: {extends: hud_label}
  health_label:
    attach: {offset: [0, -36]}
    look: {text: "{self.owner.health}", size: 8, outline: black, layer: 3}
  shell:
    shape: {circle: 3}
    look: {color: white, glow: 6}
    trail: smoke
    gravity: 300
    edges: {left: destroy, right: destroy, bottom: destroy}
    rules:
      - {on: tick, do: {add: {self.vx: game.wind * 4 / 60}}}
      - {on: touch land, do: {destroy: self}}
      - {on: touch gun, do: {destroy: self}}
      - on: destroy
        do:
          - {if: self.x > 0 and self.x < 800, then: {spawn: blast}}
          - self.owner.learn: self.x
          - signal: landed
  blast:
    lifetime: 0.2
    functions:
      damage(to): round(60 * max(0, 1 - distance(to, self) / 60))
      rim: "[cell_at(land, self.position + vector(31, a)) for a in range(0, 360, 3)]"
      soil(cells): "[c for c in cells if land[c] not in [air, none]]"
    rules:
      - on: spawn
        do:
          - {each: [fireball, clods, shock], do: {particles: {type: it}}}
          - sound: explosion
          - shake: 5
          - {each: all(gun), do: {it.hurt: damage(it)}}
          - paint: {board: land, value: air, circle: 30}
          - paint: {board: land, value: ash, cells: soil(rim())}
rules:
  - on: start
    do:
      - raise_hills: {}
      - {each: all(gun), do: {it.dig_in: {}}}
      - give_turn: first(gun)
  - on: signal landed
    do:
      - wait: 1.5                               # time enough for a gun to fall
      - {if: count(gun) == 2, then: {give_turn: game.shooter.foe()}}
  - on: when count(gun) < 2
    do:
      - wait: 1
      - let: {winner: first(gun)}
      - spawn: {type: banner, vars: {text: "winner.name + ' WINS' if winner else 'A DRAW'"}}
      - wait: 2
      - {if: winner and winner.human(), then: {end: won}, else: {end: lost}}
bot:
  self: gun
  let: {short: self.best_power() - self.power}
  hold: {up: short > 0, down: short < 0, fire: short == 0 and self.state == aiming}
