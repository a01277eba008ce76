format: 1
title: Night Swarm
description: Hold the garden against rank upon rank of marching bugs.
order: 7
size: [800, 600]
background: garden
soundtrack: nocturne

controls:
  left: Move left
  right: Move right
  fire: Shoot

vars: {score: 0, high_score: 0, lives: 3, wave: 1, next_life: 5000}
scores: {detail: "WAVE {game.wave}"}
progress: {keep: wave}

entities:
  lantern:
    extends: gun
    vars: {shot: spark, cooldown: 0.42, shot_speed: 720, muzzle: [0, -20], shot_sound: spark}
    shape: {box: [32, 28]}
    look: {sprite: lantern, layer: 3}
    move: {axis: x, speed: 280, pointer: true}
    edges: stop
    rules:
      - on: touch bomb
        do:
          - destroy: [self, all(bomb)]
          - particles: blaze
          - flash: orangered
          - shake: {strength: 10, time: 0.5}
          - sound: snuffed
          - signal: snuffed
      - {on: touching web, do: {set: {self.move.speed: 70}}}
      - {on: untouch web, if: not touching(web), do: {set: {self.move.speed: 280}}}

  spark:
    extends: projectile
    tags: [missile]
    shape: {box: [4, 14]}
    look: {color: "#fff3a0", glow: 6, turn: never}
    trail: embers

  bug:
    abstract: true
    extends: living
    vars: {points: 10, dust: white}
    shape: {box: [36, 26]}
    look: {playing: false, layer: 2}
    rules:
      - on: spawn
        do:
          - add: {self.y: "16 * min(game.wave - 1, 5)"}    # later waves start lower
          - set: {self.look.scale: 0}
          - wait: self.x / 1200
          - tween: {self.look.scale: 1, time: 0.4, ease: back}
      - on: destroy
        do:
          - add: {game.score: self.points}
          - particles: {type: dust, color: [white, self.dust]}
          - sound: squish
  beetle: {extends: bug, vars: {points: 10, dust: springgreen}, look: {sprite: beetle}}
  hornet: {extends: bug, vars: {points: 20, dust: gold}, look: {sprite: hornet}}
  moth: {extends: bug, vars: {points: 30, dust: violet}, look: {sprite: moth}}

  bomb:
    tags: [missile]
    shape: {box: [6, 16]}
    look: {sprite: bomb, glow: 4}
    velocity: [0, "190 + 15 * min(game.wave, 10)"]
    rules:
      - on: when self.y > 562
        do: [{particles: splash}, {destroy: self}]
      - on: touch spark
        do: [{particles: splash}, {sound: bump}, {destroy: [self, other]}]

  # One crumb of a toadstool. A hit takes it and some of its neighbours.
  cap:
    shape: {box: [6, 6]}
    look: {color: "#e8484f"}
    rules:
      - on: touch missile
        do:
          - particles: {type: crumbs, color: self.look.color}
          - sound: crumble
          - destroy: "[c for c in all(cap) if distance(c, self) < random(6, 15)]"
          - destroy: other
      - {on: touch bug, do: {destroy: self}}
  spot: {extends: cap, look: {color: "#fff0dc"}}
  gill: {extends: cap, look: {color: "#9c2c48"}}
  stalk: {extends: cap, look: {color: "#d9bf9c"}}

  dragonfly:
    extends: living
    vars: {points: "choice([100, 150, 200, 300])"}
    shape: {box: [56, 20]}
    look: {sprite: dragonfly, glow: 4}
    trail: glitter
    edges: destroy
    rules:
      - {on: every 0.3, do: {sound: buzz}}
      - on: touch spark
        do:
          - add: {game.score: self.points}
          - spawn: {type: floating_score, vars: {points: self.points}}
          - particles: {type: blaze, color: [white, cyan, blue]}
          - sound: power_up

  floating_score: {extends: floating_score, look: {size: 16}}
  score: {extends: hud_score}
  best:
    extends: hud_label
    look: {text: "BEST {max(game.high_score, game.score):06}", align: right, color: "#9fb0e8"}
  wave_number:
    extends: hud_label
    look: {text: "WAVE {game.wave}", align: center, color: gold}
  lives:
    extends: hud_icons
    vars: {cell: [20, 18]}
    look: {sprite: life}
    rules:
      - {name: measure, on: tick, do: {set: {self.icons: game.lives}}}

rules:
  # The swarm steps when `beat` reaches 1, and the fewer they are, the sooner it does.
  - on: tick
    if: first(lantern) and first(bug) and time() > 1
    do:
      - add: {level.beat: (1 + 0.12 * (game.wave - 1)) / (2 + 0.62 * count(bug))}
      - if: level.beat >= 1
        then:
          - set: {level.beat: 0}
          - signal: march
  - on: signal march
    do:
      - let: {at_edge: "any([abs(b.x + 10 * level.way - 400) > 370 for b in all(bug)])"}
      - add: {level.steps: 1}
      - sound: {name: march, pitch: "[1, 1.5, 1.19, 1.5][level.steps % 4]"}
      - each: all(bug)
        do:
          - add: {it.position: "[0, 20] if at_edge else [10 * level.way, 0]"}
          - set: {it.look.frame: level.steps % 2}
      - if: at_edge
        then: {set: {level.way: -level.way}}
  # Only the lowest of a column drops bombs. One in three comes from above the lantern.
  - on: every 0.25
    if: first(lantern) and first(bug) and time() > 2 and chance(0.25 + 0.04 * game.wave)
    do:
      - let: {column: "nearest(bug, first(lantern)) if chance(0.33) else choice(all(bug))"}
      - let: {lowest: "max([b.y for b in all(bug) if b.x == column.x])"}
      - spawn: {type: bomb, at: [column.x, lowest + 16]}
  - on: every 17
    if: count(bug) > 5
    do:
      - let: {way: "choice([-1, 1])"}
      - spawn:
          type: dragonfly
          at: [400 - 425 * way, 62]
          velocity: [150 * way, 0]
          with: {look: {flip_x: self.vx < 0}}
  - on: signal snuffed
    do:
      - add: {game.lives: -1}
      - wait: 1.5
      - if: game.lives > 0
        then: {spawn: {type: lantern, at: [400, 548]}}
        else: {end: lost}
  - on: signal march
    if: any([b.y > 520 for b in all(bug)])
    do:
      - sound: snuffed
      - end: lost
  - on: when game.score >= game.next_life
    do:
      - add: {game.lives: 1, game.next_life: 5000}
      - sound: extra_life
  - on: start
    if: game.wave % 5 == 0
    do:
      - spawn: {type: queen, at: [400, -50]}
      - spawn: {type: banner, at: [400, 400], vars: {text: "'THE QUEEN'"}, with: {look: hotpink}}
      - music: royal_fury
  - on: start
    if: game.wave % 5 != 0
    do:
      - each: range(5)
        do:
          - wave:
              type: "[moth, hornet, hornet, pillbug if game.wave >= 2 else beetle, beetle][it]"
              at: [140, 104 + 40 * it]
              count: 11
              step: [52, 0]
      - spawn: {type: banner, at: [400, 400], vars: {text: "'WAVE ' + text(game.wave)", seconds: 1.5}}
  - on: when count(bug) + count(queen) == 0
    do:
      - destroy: concat(all(bomb), all(spider))
      - sound: cleared
      - spawn: {type: banner, vars: {text: "'SWARM CLEARED'"}}
      - wait: 2.2
      - add: {game.wave: 1}
      - level: restart
