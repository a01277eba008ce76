# What the courses after the meadow are built round. Layers over 40 shine in the dark.
entities:
  # Goes to and fro along the track that it starts on.
  tracked:
    abstract: true
    vars: {pace: 120, raised: 0}
    rules:
      - on: spawn
        do:
          - let: {start: "cell_at(land, self)"}
          - let: {way: "32 * (flood(land, start, [land[start]])[-1] - start)"}
          - add: {self.y: -self.raised}
          - tween:
              self.position: self.position + way
              time: 0.8 + distance(way, [0, 0]) / self.pace
              ease: in_out
              repeat: yoyo
  ferry:
    extends: tracked
    vars: {raised: 8}
    shape: {box: [96, 16]}
    surface: {one_way: true}
    look: {sprite: raft, layer: 2}

  patrolling_wasp:
    extends: [enemy, tracked]
    vars: {points: 200}
    shape: {box: [24, 20]}
    look: {sprite: wasp, layer: 3}
  bat:
    extends: patrolling_wasp
    look: {sprite: bat, layer: 41}
  hedgehog:
    tags: [hazard, crawler]
    shape: {box: [26, 20]}
    look: {sprite: hedgehog, layer: 3}
    gravity: 1700
    walker: {speed: 60, controls: false, direction: -1, turn: ledges, step: 0, animate: true}

  toadstool:
    extends: shunned
    shape: {box: [48, 24]}
    look: {sprite: toadstool, layer: 2, offset: [0, 16]}
    rules:
      - on: touching frog
        if: other.vy >= 0 and other.state == hopping
        do:
          - other.rebound: 220
          - sound: boing
          - set: {self.look.stretch: [1.3, 0.5]}
          - tween: {self.look.stretch: [1, 1], time: 0.5, ease: elastic}
  drifting_toadstool:
    extends: [toadstool, tracked]
    vars: {pace: 60}

  loose_stone:
    shape: {box: [32, 32]}
    surface: {one_way: true}
    look: {sprite: loose_stone, layer: 2}
    states:
      firm:
        rules:
          - on: touching frog
            if: other.state == hopping and other.walker.grounded and other.y < self.y - 16
            do: {state: cracking}
      cracking:
        look: {animation: cracking}
        rules:
          - {on: after 0.55, do: [{particles: rubble}, {sound: crumble}, {state: fallen}]}
      fallen:
        surface: false
        look: {alpha: 0.15}
        rules:
          - {on: after 2.5, do: {state: firm}}

  icicle:
    look: {sprite: icicle, layer: 2}
    states:
      hanging:
        rules:
          - on: every 0.1
            if: abs(first(frog).x - self.x) < 100 and first(frog).y > self.y
            do: {state: trembling}
      trembling:
        look: {animation: trembling}
        rules:
          - {on: enter, do: {sound: tinkle}}
          - {on: after 0.45, do: [{spawn: falling_icicle}, {state: growing}]}
      growing:
        look: {visible: false}
        rules:
          - {on: after 2.5, do: {state: hanging}}
  falling_icicle:
    tags: [hazard]
    shape: {box: [10, 24]}
    look: {sprite: icicle, layer: 2}
    gravity: 1300
    edges: {bottom: destroy}
    rules:
      - {on: touch ground, do: [{particles: shards}, {sound: tinkle}, {destroy: self}]}

  updraft:
    extends: piece
    vars: {blowing: true}
    look: {sprite: rising_air, fit: tile, layer: 2}
    rules:
      - on: touching frog
        if: self.blowing and other.state == hopping and other.vy > -300
        do: {add: {other.vy: -85}}
  gust:
    extends: updraft
    states:
      strong:
        rules:
          - {on: enter, do: {set: {self.blowing: true}}}
          - {on: after 2.4, do: {state: failing}}
      failing:
        look: {blink: 0.16}
        rules: [{on: after 0.8, do: {state: calm}}]
      calm:
        look: {alpha: 0.12, playing: false}
        rules:
          - {on: enter, do: {set: {self.blowing: false}}}
          - {on: after 1.3, do: {state: strong}}
  tailwind:
    extends: piece
    look: {sprite: racing_air, fit: tile, layer: 2}
    rules:
      - on: touching frog
        if: other.state == hopping
        do: {set: {other.walker.speed: "380 if other.walker.facing > 0 else 140"}}
      - on: untouch frog
        if: other and other.state == hopping
        do: {set: {other.walker.speed: 220}}

  darkness:
    attach: {to: first(frog), offset: [0, 0], dies: false}
    look: {sprite: darkness, layer: 40}
    rules:
      - on: every 0.1
        do:
          - set: {level.light: "max(0, level.light - 0.1)"}
          - set: {self.look.frame: "min(3, ceil(level.light / 2))"}
      - {on: signal restarted, do: [{set: {level.light: 0}}, {spawn: darkness}, {destroy: self}]}
  firefly:
    shape: {circle: 22}
    look: {sprite: firefly, layer: 41, glow: 8}
    states:
      lit:
        rules:
          - on: touching frog
            do: [{set: {level.light: 8}}, {particles: twinkle}, {sound: pickup}, {state: spent}]
      spent:
        look: {visible: false}
        rules: [{on: after 1.5, do: {state: lit}}]
  moonstone:
    shape: {box: [32, 32]}
    surface: {one_way: true}
    look: {sprite: moonstone, layer: 41}
    states:
      dim:
        surface: false
        look: {alpha: 0.16}
        rules: [{on: when level.light > 0, do: {state: shining}}]
      shining:
        rules: [{on: when level.light < 2, do: {state: waning}}]
      waning:
        look: {blink: 0.2}
        rules:
          - {on: when level.light > 2, do: {state: shining}}
          - {on: when level.light == 0, do: {state: dim}}

  key:
    extends: collectible
    vars: {collect_sound: power_up}
    shape: {circle: 16}
    look: {sprite: key, scale: 1.5, layer: 2, glow: 4, pulse: 1, pulse_alpha: 0, pulse_scale: 0.15}
    rules:
      - {on: touch collector, do: [{add: {level.keys: 1, game.score: 200}}, {particles: twinkle}]}
  doorway:                                                # three cells tall, about its character
    abstract: true
    shape: {box: [32, 96]}
    solid: true
    look: {layer: -1}
  gate:
    extends: doorway
    look: {sprite: gate}
    rules:
      - on: touch frog
        if: level.keys > 0
        do:
          - add: {level.keys: -1}
          - particles: {type: rubble, area: [24, 90], count: 30}
          - sound: clank
          - destroy: self
  lever:
    vars: {seconds: 6}
    shape: {box: [28, 32]}
    look: {sprite: lever, layer: 2}
    states:
      resting:
        rules:
          - {on: touching frog, do: {state: pulled}}
      pulled:
        look: {flip_x: true}
        rules:
          - {on: enter, do: [{sound: clank}, {signal: {name: lifted, value: self.seconds}}]}
          - {on: touch frog, do: {state: pulled}}
          - {on: every 0.5, do: {sound: tick}}
          - {on: after self.seconds, do: {state: resting}}
  shutter:
    extends: doorway
    vars: {seconds: 0}
    look: {sprite: shutter}
    rules:
      - {on: signal lifted, do: [{set: {self.seconds: value}}, {state: open}]}
    states:
      shut: {}
      open:
        solid: false
        rules:
          - on: enter
            do: {tween: {self.look.offset: [0, -88], time: 0.3}}
          - on: after 0.3
            do: {tween: {self.look.offset: [0, -30], time: self.seconds - 0.3}}
          - on: after self.seconds
            do: [{tween: {self.look.offset: [0, 0], time: 0.1}}, {state: shut}]

  # It hurries when it is left far behind, and stops short of the house.
  floodwater:
    extends: water
    shape: {box: ["32 * level.columns", 480]}
    look: {sprite: waves, fit: tile, layer: 6, alpha: 0.8}
    functions:
      surface_y(): self.y - 240
    actions:
      ebb_to(y): [{set: {self.position: ["16 * level.columns", y + 240], self.vy: 0}}, {state: still}]
    rules:
      - {on: spawn, do: {ebb_to: self.y}}
      - {on: signal restarted, do: {ebb_to: level.restart_at.y + 150}}
    states:
      still:
        rules:
          - on: after max(3, 6 - time())                  # at first, long enough to read the name card
            do: [{sound: splash}, {shake: 3}, {state: rising}]
      rising:
        rules:
          - on: every 0.25
            do:
              cases:
                - {if: surface_y() < first(goal).y + 80, then: {set: {self.vy: 0}}}
                - {if: surface_y() > first(frog).y + 230, then: {set: {self.vy: -100}}}
                - {else: {set: {self.vy: -30}}}
