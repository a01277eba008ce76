# Falling power-ups. One that lasts is a `timer`: it is in force for as long as that entity lives.
entities:
  capsule:
    abstract: true
    extends: collectible
    vars: {collect_sound: power_up}
    shape: {box: [34, 18]}
    look: {sprite: pill, frame: self.letter, tint: self.paint, glow: 6, layer: 6}
    velocity: [0, 140]
    edges: {bottom: destroy}
    actions:
      restart(power): [{destroy: all(power)}, {spawn: power}]
    rules:
      - on: touch collector
        do:
          - add: {game.score: 100}
          - particles: {type: ripple, color: self.paint}
          - spawn:
              type: floating_text
              at: ["clamp(self.x, 110, 690)", self.y - 24]
              vars: {text: self.label}
              with: {look: {size: 16}}

  multi_capsule:
    extends: capsule
    vars: {letter: 0, paint: "#50e8ff", label: "'MULTI-BALL'"}
    rules:
      - on: touch collector
        do:
          each: all(ball)
          as: source
          do:
            each: [-28, 28]
            do:
              if: count(ball) < 12
              then:
                spawn:
                  type: arcade_ball
                  at: source.position
                  speed: source.speed or source.serve_speed
                  heading: (90 if source.vy > 0 and source.y < 350 else -90) + it + source.vx / 20

  wide_capsule:
    extends: capsule
    vars: {letter: 1, paint: "#6090ff", label: "'WIDE'"}
    rules:
      - {on: touch collector, do: {restart: wide_timer}}

  laser_capsule:
    extends: capsule
    vars: {letter: 2, paint: "#f070ff", label: "'LASER'"}
    rules:
      - {on: touch collector, do: {restart: laser_timer}}

  catch_capsule:
    extends: capsule
    vars: {letter: 3, paint: "#70f060", label: "'CATCH'"}
    rules:
      - {on: touch collector, do: {restart: catch_timer}}

  slow_capsule:
    extends: capsule
    vars: {letter: 4, paint: "#ffe850", label: "'SLOW'"}
    rules:
      - on: touch collector
        do:
          each: all(ball)
          do:
            - set: {it.serve_speed: level.speed * 0.75}
            - if: it.state != riding
              then: {set: {it.speed: it.serve_speed}}

  fire_capsule:
    extends: capsule
    vars: {letter: 5, paint: "#ff8830", label: "'FIREBALL'"}
    rules:
      - {on: touch collector, do: {restart: fire_timer}}

  net_capsule:
    extends: capsule
    vars: {letter: 6, paint: white, label: "'SAFETY NET'"}
    rules:
      - on: touch collector
        if: count(net) == 0
        do: {spawn: {type: net, at: [400, 578]}}

  life_capsule:
    extends: capsule
    vars: {letter: 7, paint: "#ff5878", label: "'EXTRA LIFE'", collect_sound: extra_life}
    rules:
      - {on: touch collector, do: {add: {game.lives: 1}}}

  # Only level sets drop these three.
  points_capsule:
    extends: capsule
    vars: {letter: 8, paint: gold, points: 200, label: text(self.points), collect_sound: pickup}
    rules:
      - {on: touch collector, do: {add: {game.score: self.points - 100}}}   # any capsule pays 100

  bad_capsule:
    abstract: true
    extends: capsule
    vars: {paint: "#ff3030", collect_sound: drain}

  shrink_capsule:
    extends: bad_capsule
    vars: {letter: 9, label: "'NARROW'"}
    rules:
      - {on: touch collector, do: {restart: shrink_timer}}

  fast_capsule:
    extends: bad_capsule
    vars: {letter: 10, label: "'FAST'"}
    rules:
      - on: touch collector
        do:
          each: all(ball)
          do:
            - set: {it.serve_speed: level.speed * 1.4}
            - if: it.state != riding
              then: {set: {it.speed: "max(it.speed, it.serve_speed)"}}

  # It lies unseen in whatever can be broken on its cell, and drops its prize when that breaks.
  stash:
    vars: {prize: "choice(level.prizes)"}
    attach: {to: "ray(self.position, self.position + [0, 1], breakable)"}
    rules:
      - {name: release, on: destroy, if: count(block) > 0, do: {spawn: {type: self.prize}}}

  points_stash:
    extends: stash
    vars: {points: 200}
    rules:
      - name: release
        on: destroy
        if: count(block) > 0
        do: {spawn: {type: points_capsule, vars: {points: self.points}}}

  net:
    shape: {box: [750, 4]}
    look: {color: "#a0f0ff", glow: 8, pulse: 0.8}
    solid: true
    rules:
      - on: touch ball
        do:
          - particles: {type: sparks, color: [white, cyan], area: [750, 4], count: 90, speed: 90}
          - sound: bumper
          - destroy: self

  timer:
    abstract: true
    extends: [hud_label, expiring]
    look: {text: "{self.label} {ceil(self.lifetime)}", font: small, outline: black, color: self.paint}
    rules:
      - on: spawn
        do:
          - set: {self.position: [120 + 140 * self.slot, 590]}
          - signal: powers_changed
      - {on: destroy, do: {signal: powers_changed}}

  wide_timer: {extends: timer, vars: {slot: 0, lasts: 25, paint: "#80a8ff", label: "'WIDE'"}}
  laser_timer: {extends: timer, vars: {slot: 1, lasts: 10, paint: "#f070ff", label: "'LASER'"}}
  catch_timer: {extends: timer, vars: {slot: 2, lasts: 20, paint: "#70f060", label: "'CATCH'"}}
  fire_timer: {extends: timer, vars: {slot: 3, lasts: 7, paint: "#ff8830", label: "'FIRE'"}}
  shrink_timer: {extends: timer, vars: {slot: 4, lasts: 6, paint: "#c090ff", label: "'HEXED'"}}
