# The campaign's ship. Only the dot at its centre can be hit.
sprites:
  fighter: {file: art/fighter.png, size: [36, 38]}
  wingman: {extends: fighter, file: art/wingman.png}
  jet: {file: art/jet.png, size: [5, 16], fps: 24}
  bolt: art/bolt.png
  lance: art/lance.png
  seeker: art/seeker.png

entities:
  fighter:
    extends: gun
    tags: [player]
    vars:
      {shot: bolt, cooldown: 0.1, muzzle: [0, -16], shot_speed: 720, shot_sound: pew, shot_volume: 0.5, paint: deepskyblue}
    shape: {circle: 2}
    look: {sprite: fighter, frame: 1, layer: 20}
    move: {axis: both, speed: 240, pointer: true}
    rules:
      - on: spawn
        do:
          - spawn: scoop
          - spawn: core
          - wave: {type: jet, at: [self.x - 4, self.y + 23], count: 2, step: [8, 0]}
      - name: handle
        on: tick
        if: self.state != leaving
        do:
          - set:
              self.vx: clamp(self.vx, (14 - self.x) * 60, (386 - self.x) * 60)
              self.vy: clamp(self.vy, (48 - self.y) * 60, (582 - self.y) * 60)
              self.shot_count: "[2, 3, 3, 5, 5][clamp(power_of(seat_of(self)), 1, 5) - 1]"
              self.shot_spread: self.shot_count * (1.6 if held(focus) else 5)
          - if: self.look.frame != 1 + sign(round(self.vx / 60))
            then: {set: {self.look.frame: 1 + sign(round(self.vx / 60))}}
      - on: when held(focus) and self.state != leaving
        do: {set: {self.move.speed: 110}}
      - on: when not held(focus) and self.state != leaving
        do: {set: {self.move.speed: 240}}
      - name: seekers
        on: every 0.6
        if: power_of(seat_of(self)) >= 3 and held(fire)
        do: {volley: {type: seeker, count: 2, angle: -90, spread: 240, radius: 14, speed: 160}}
      - name: lances
        on: every 0.25
        if: power_of(seat_of(self)) >= 5 and held(fire)
        do: {wave: {type: lance, at: [self.x - 14, self.y - 10], count: 2, step: [28, 0]}}
      - name: bomb
        on: press bomb
        if: bombs_of(seat_of(self)) > 0 and count(blast) == 0 and self.state in [shielded, exposed]
        do:
          - set_bombs: {pilot: seat_of(self), to: bombs_of(seat_of(self)) - 1}
          - spawn: blast
          - state: shielded
      - on: signal boss_down
        do: {state: victorious}
    states:
      shielded:
        look: {pulse: 0.25, pulse_alpha: 0.25, glow: 5}
        rules:
          - {on: after 2.5, do: {state: exposed}}
      exposed:
        rules:
          - name: crash
            on: touching hazard
            if: self
            do:
              - destroy: self
              - particles: big_fireball
              - particles: {type: debris, count: 40, color: [white, self.paint, navy]}
              - particles: {type: shockwave, color: self.paint}
              - sound: crash
              - shake: 9
              - flash: {color: red, alpha: 0.3}
              - signal: shot_down
      victorious:
        rules:
          - {on: after 7, do: [{sound: boost}, {state: leaving}]}
      leaving:
        move: false
        steering: {force: [0, -900]}
        trail: {type: exhaust, count: 3, offset: [0, 24]}

  wingman:
    extends: fighter
    tags: [second_seat]
    vars: {paint: orange}
    seat: 2
    look: {sprite: wingman}
    move: {pointer: false}

  jet:
    attach: {}
    look: {sprite: jet, layer: 19}

  core:
    attach: {}
    seat: seat_of(self.owner)
    shape: {circle: 4}
    look: {color: white, outline: crimson, outline_width: 2, layer: 60, visible: false}
    rules:
      - {on: hold focus, if: not self.look.visible, do: {set: {self.look.visible: true}}}
      - {on: release focus, do: {set: {self.look.visible: false}}}

  scoop:
    extends: collector
    attach: {}
    shape: {circle: 24}

  # The first parent, so that a kill is credited before `harm` makes it.
  credited:
    abstract: true
    rules:
      - {on: touch quarry, do: {set: {other.hit_by: seat_of(self.owner)}}}

  own_shot:
    abstract: true
    extends: [credited, projectile]
    tags: [bullet]
    shape: {circle: 5}
    look: {layer: 15}
    rules:
      - on: touch living
        do: [{particles: spark}, {sound: tick}]

  bolt:
    extends: own_shot
    look: {sprite: bolt}

  lance:
    extends: own_shot
    vars: {damage: 2, pierces: true}
    look: {sprite: lance}
    velocity: [0, -900]

  seeker:
    extends: own_shot
    vars: {damage: 3}
    look: {sprite: seeker, angle: -90}
    steering: {home: enemy, home_rate: 320, accelerate: 600, max_speed: 480, duration: 1.5}

  # A bomb: it hurts every enemy once, and keeps the sky clear for a second.
  blast:
    lifetime: 1
    rules:
      - on: spawn
        do:
          - signal: sweep
          - sound: bomb
          - flash: {color: white, time: 0.5, alpha: 0.7}
          - shake: {strength: 7, time: 0.8}
          - each: all(foe)
            do: {set: {it.health: it.health - 60, it.hit_by: seat_of(self.owner)}}
      - on: every 0.1
        do:
          - destroy: all(foe_shot)
          - particles: {type: shockwave, color: [white, aquamarine], end_size: 500}
          - particles: {type: big_fireball, at: [200, 280], area: [360, 480]}
