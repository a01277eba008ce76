format: 1
title: Horde
description: Hold out until dawn against 2,000 zombies. Your gun aims itself; gems make it better.
controls: {left: Run left, right: Run right, up: Run up, down: Run down, fire: Set off a flare}
saved: {best: 0}
scores: {ranked: {levels: [dusk, midnight]}, free: [saved.best]}
vars:
  score: 0
  guns:  # `gems` buys the next one, and a bullet kills up to `pierce` zombies
    - {name: "'PISTOL'", every: 0.3, count: 1, spread: 0, pierce: 1, gems: 5}
    - {name: "'RIFLE'", every: 0.18, count: 1, spread: 0, pierce: 2, gems: 15}
    - {name: "'SHOTGUN'", every: 0.35, count: 5, spread: 45, pierce: 2, gems: 35}
    - {name: "'CHAIN GUN'", every: 0.1, count: 2, spread: 16, pierce: 2, gems: 70}
    - {name: "'REAPER'", every: 0.2, count: 5, spread: 60, pierce: 3, gems: 70}

functions:
  horde_size(): min(2000, level.horde + time() * time() / 4)
  out_of_sight(centre): centre + vector(random(520, 900), random(0, 360))

actions:
  raise_dead(most):
    - wave:
        type: runner if chance(0.04) else zombie
        count: clamp(floor(horde_size()) - count(zombie), 0, most)
        at: out_of_sight(first(survivor).position)
  finish(dawn):
    - set: {saved.best: "max(saved.best, game.score)"}
    - {if: dawn, then: [{sound: win}, {end: won}], else: [{sound: lose}, {end: lost}]}

rules:
  - {on: start, do: {raise_dead: 2000}}
  - {on: every 0.1, do: {raise_dead: 12}}
  - {on: every 1, do: {add: {level.clock: -1}}}
  - {on: when level.clock <= 0, do: {finish: true}}

entities:
  survivor:
    vars: {health: 10, gems: 0, rank: level.rank, safe_until: 0, flare_at: 0}
    shape: {circle: 7}
    look: {sprite: survivor, layer: 60, glow: 8}
    move: {speed: 140}
    edges: stop
    functions:
      gun(): game.guns[self.rank]
    actions:
      collect():
        - add: {self.gems: 1}
        - if: self.gems >= gun().gems
          then:  # past the last gun, gems only heal
            - set: {self.gems: 0, self.health: "min(10, self.health + 2)"}
            - set: {self.rank: "min(self.rank + 1, len(game.guns) - 1)"}
            - spawn: {type: floating_text, vars: {text: gun().name}, with: {look: {size: 16}}}
            - sound: power_up
    rules:
      - on: every gun().every
        if: count(zombie) and distance(self, nearest(zombie)) < 300
        do:
          - volley: {type: bullet, aim: zombie, count: gun().count, spread: gun().spread}
          - sound: gunshot
      - on: press fire
        if: time() >= self.flare_at
        do:
          - set: {self.flare_at: time() + 12}
          - spawn: flare
          - sound: explosion
      - on: touching danger
        if: time() >= self.safe_until
        do:
          - set: {self.health: self.health - 1, self.safe_until: time() + 0.6}
          - flash: {color: red, alpha: 0.3}
          - sound: hit
          - {if: self.health <= 0, then: {finish: false}}
      - {on: tick, if: self.vx != 0, do: {set: {self.look.flip_x: self.vx < 0}}}
      - on: every 0.1
        do:
          - each: "[near for near in all(gem) if distance(near, self) < 45]"
            do: {set: {it.velocity: "vector(320, direction(it, self))"}}
      - {on: every 5, do: {spawn: omen}}
      - {on: touch gem, do: [{destroy: other}, {sound: gem}, {collect: {}}]}
  zombie:
    tags: [danger]
    shape: {circle: 8}
    look: {sprite: zombie, layer: 2, frame: self.id % 4}
    velocity: [40 + self.id % 20, 0]
    steering: {home: survivor, home_rate: 360, separate: {from: zombie, distance: 23}}
    actions:
      die():
        - destroy: self
        - add: {game.score: 1}
        - particles: gore
        - {if: count(gem) < 10 or chance(0.2), then: {spawn: gem}}
  runner: {extends: zombie, look: {sprite: runner, layer: 3}, velocity: [105, 0]}
  omen:  # a grave opens underfoot, so standing still is death
    tags: [danger]
    look: {sprite: claws, alpha: 0.6, blink: 0.2}
    lifetime: 1.2
    rules: [{on: destroy, do: {spawn: claws}}]
  claws: {tags: [danger], shape: {circle: 16}, look: {sprite: claws, glow: 8}, lifetime: 1.5}
  bullet:
    vars: {pierce: self.owner.gun().pierce}
    shape: {circle: 4}
    look: {sprite: bullet, turn: heading, glow: 4, layer: 4}
    velocity: [520, 0]
    lifetime: 0.65
    rules:
      - on: touch zombie
        do:
          - other.die: {}
          - add: {self.pierce: -1}
          - {if: self.pierce == 0, then: {destroy: self}}
  flare:
    shape: {circle: 10}
    look: {color: gold, hollow: true, outline_width: 5, layer: 6}
    lifetime: 0.6
    rules:
      - {on: spawn, do: [{tween: {self.shape.circle: 150, time: 0.6, ease: out}}, {shake: 5}]}
      - {on: touch zombie, do: {other.die: {}}}
  gem: {shape: {circle: 8}, look: {sprite: gem, layer: 1, glow: 4}, lifetime: 20}
  prop: {look: {sprite: props, playing: false}}
  label: {extends: hud_label}
  health_bar:
    extends: hud_icons
    look: {sprite: heart}
    rules: [{name: measure, on: tick, do: {set: {self.icons: first(survivor).health}}}]
  gun_bar:
    extends: hud_bar
    vars: {hero: first(survivor)}
    rules:
      - {name: measure, on: tick, do: {set: {self.fill: self.hero.gems / self.hero.gun().gems}}}

bot:
  level: midnight
  self: survivor
  let:
    threat: nearest(danger)
    gap: distance(self, threat) if threat else 999
    goal: nearest(gem).position if count(gem) else [900, 700]
    flee: vector(90 / max(gap, 1), direction(threat, self)) if threat else [0, 0]
    way: flee + vector(1, direction(self, goal))
  hold:
    left: way.x < -0.2
    right: way.x > 0.2
    up: way.y < -0.2
    down: way.y > 0.2
    fire: gap < 24 and is_a(threat, zombie)
