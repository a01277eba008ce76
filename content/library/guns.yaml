# Guns and their shots. See docs/library.md.
entities:
  gun:
    abstract: true
    vars:
      cooldown: 0.25
      muzzle: [0, 0]
      shot_speed: 400
      shot_angle: -90
      shot_count: 1
      shot_spread: 0
      shot_sound: shoot
      shot_volume: 1
      ammo: -1
      loaded_at: 0
    rules:
      - name: shoot
        on: hold fire
        # The margin keeps a cooldown of a whole number of ticks exact.
        if: self.ammo != 0 and time() >= self.loaded_at - 0.001
        do:
          - set: {self.loaded_at: time() + self.cooldown}
          - if: self.ammo > 0
            then: {add: {self.ammo: -1}}
          - volley:
              type: self.shot
              offset: self.muzzle
              speed: self.shot_speed
              angle: self.shot_angle
              count: self.shot_count
              spread: self.shot_spread
          - sound: {name: self.shot_sound, volume: self.shot_volume}

  projectile:
    abstract: true
    extends: harmful
    shape: {circle: 3}
    look: {color: white, turn: heading}
    edges: destroy
