# What joins the rocks as the waves go on: leeches in wave 2, comets in 3 and clams in 4.
entities:
  raider:
    abstract: true
    extends: flinching
    tags: [hazard]
    vars: {points: 0}
    look: {layer: 2}
    edges: wrap
    rules:
      - name: reward
        on: destroy
        if: self.health <= 0
        do:
          - add: {game.score: self.points}
          - spawn: {type: floating_score, vars: {points: self.points}}
          - particles: {type: fireball, count: 30}
          - sound: explosion

  # It hunts the ship, so it must be faced or outrun.
  leech:
    extends: raider
    vars: {max_health: 2, points: 150}
    shape: {circle: 11}
    look: {sprite: leech, turn: heading}
    velocity: [0, "85 + 5 * min(game.wave, 12)"]
    steering: {home: ship, home_rate: 80}
    rules:
      - {on: every 1.1, do: {sound: slurp}}

  # Nothing stops a comet. Its path shows first, through where the ship is.
  comet_path:
    vars: {way: "random(0, 360)"}
    lifetime: 2.2
    rules:
      - on: spawn
        do:
          - sound: comet_alarm
          - each: range(-1000, 1000, 50)
            do: {spawn: {type: comet_mark, at: "self.position + vector(it, self.way)", vars: {way: self.way}}}
      - on: after 1.2
        do:
          - spawn: {type: comet, at: "self.position - vector(1000, self.way)", velocity: "vector(1000, self.way)"}
          - sound: comet
  comet_mark:
    vars: {way: 0}
    shape: {polygon: [[-20, -18], [4, -18], [20, 0], [4, 18], [-20, 18], [-4, 0]]}
    rotation: self.way
    look: {color: "#6ee7ff", alpha: 0.4, outline: white, pulse: 0.3, pulse_alpha: 0.6}
    lifetime: 2.2
  comet:
    tags: [hazard, unstoppable]
    shape: {circle: 16}
    look: {color: "#e0fbff", shaded: true, glow: 12, layer: 2}
    trail: {type: frost, every: 0.016}
    lifetime: 2

  # It can be hurt only while it is open, which is when it fires.
  clam:
    extends: raider
    vars: {max_health: 3, points: 750}
    shape: {circle: 21}
    look: {sprite: clam, playing: false}
    velocity: vector(35, random(0, 360))
    states:
      shut:
        rules:
          - {on: enter, do: {set: {self.hurt_at: time() + 1000}}}
          - {on: touch bolt, do: [{sound: clank}, {particles: {type: glance, at: other.position}}]}
          - {on: after 3, do: {state: open}}
      open:
        look: {frame: 1, glow: 6}
        rules:
          - {on: enter, do: [{set: {self.hurt_at: -1000}}, {sound: gape}]}
          - on: after 1
            do:
              - volley: {type: plasma, aim: ship, count: 5, spread: 360, speed: 150, radius: 16}
              - sound: plasma
          - {on: after 1.8, do: {state: shut}}

actions:
  # Away from the ship, with a ring to show where.
  warp_in(what):
    - let: {centre: "first(ship).position if first(ship) else [400, 300]"}
    - let: {spot: "centre + vector(random(220, 300), random(0, 360))"}
    - spawn: {type: what, at: [spot.x % 800, spot.y % 600]}
    - particles: {type: warp, at: [spot.x % 800, spot.y % 600]}

rules:
  - name: leeches
    on: every 11
    if: game.wave >= 2 and first(rock) and first(ship) and count(leech) < 3
    do:
      each: range(min(1 + game.wave // 3, 3))
      do: {warp_in: leech}
  - name: comets
    on: every max(7, 16 - game.wave)
    if: game.wave >= 3 and first(rock) and first(ship)
    do: {spawn: {type: comet_path, at: first(ship).position}}
