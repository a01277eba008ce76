entities:
  player:
    extends: collector
    vars:
      weapon: arrow           # what one of the weapons is `called`
      ammo: 0                 # for a weapon that counts its shots
      loaded_at: 0
      safe_until: 2           # whatever a stage file drops on it
      dazed_until: -9         # a creature has caught it, and it cannot shoot
      bubble: none
      last_size: 0            # balls of one size in a row are worth more
      streak: 0
    shape: {box: [24, 64]}
    gravity: 1100
    edges: stop
    walker:
      speed: 156
      acceleration: 4000
      air_control: 0.25
      fall_speed: 420
      climb_speed: 116
      animate: true
    look: {sprite: player1, animation: idle, layer: 30}
    functions:
      arms(): "first([w for w in all(weapon) if w.called == self.weapon]) or first(arrow_weapon)"
      muzzle(): "self.position + [8 * self.walker.facing, -32]"
      # It has a second to shoot back before it can be caught again.
      can_be_dazed(): time() > max(self.safe_until, self.dazed_until + 1)
    actions:
      protect(seconds):
        - set: {self.safe_until: time() + seconds, self.look.blink: 0.1}
        - wait: seconds
        - set: {self.look.blink: 0}
      daze(seconds):
        - set: {self.dazed_until: time() + seconds}
        - sound: dizzy
        - spawn: {type: daze, at: "self.position - [0, 36]", vars: {seconds: seconds}}
      # What a weapon's `fire` is made of.
      shoot_rope(type, at_once=1):
        if: len([a for a in all(arrow) if a.owner == self and a.state != stuck]) < at_once
        then:
          - destroy: "[h for h in all(hook) if h.owner == self and h.state == stuck]"
          - spawn: {type: type, at: "muzzle() + [0, 36]"}
          - destroy: "[b for b in touching(breakable) if b.y - b.height / 2 < self.y + 24]"
          - recoil: {reload: 0.3, noise: harpoon}
      shoot_bullet(angle, type=bullet):
        - spawn: {type: type, at: "muzzle() + [0, 8]", speed: 620, heading: angle - 90}
      recoil(reload, noise):
        - set: {self.loaded_at: time() + reload}
        - sound: noise
        - spawn: {type: muzzle_flash, at: muzzle()}
        - state: shooting
    rules:
      - name: arm
        on: spawn
        if: count(weapon) == 0
        do: {each: types(weapon), do: {spawn: it}}
      - name: shoot
        on: hold fire
        if: level.phase == playing and time() >= max(level.fire_from, self.loaded_at, self.dazed_until)
        do: {arms().fire: self}
      - name: reload
        on: release fire
        if: arms().reloads_on_release
        do: {set: {self.loaded_at: 0}}

      - name: hurt
        on: touching ball
        # The top of its box is air, and a stopped ball is harmless.
        if: >-
          level.phase == playing and other.time_scale > 0 and time() > self.safe_until
          and other.y + other.height / 2 > self.y - 24
        do:
          if: self.bubble
          then:
            - destroy: self.bubble
            - protect: 2
          else:
            - set: {self.walker.facing: 1 if other.x > self.x else -1}
            - state: hurt
      - {name: too_late, on: signal time_over, do: {state: hurt}}
      - {name: cheer, on: signal stage_cleared, do: {state: cheering}}
      - name: dust
        on: land
        if: impact > 200
        do:
          - particles: {type: dust, at: "self.position + [0, 30]"}
          - sound: {name: bump, volume: 0.4}
    states:
      walking: {}
      shooting:
        walker: {animate: false, speed: 60}
        look: {animation: climb if self.walker.climbing else shoot, playing: true}
        rules:
          - {on: after 0.1, do: {state: walking}}
      cheering:
        walker: {animate: false, controls: false}
        look: {animation: win, playing: true}
      hurt:
        walker: {animate: false, controls: false, speed: 0}
        look: {animation: hurt, playing: true, layer: 190}
        rules:
          - on: enter
            do:
              - if: self.seat == 1
                then: {add: {game.lives: -1}}
                else: {add: {game.lives2: -1}}
              - signal: player_hurt
              - destroy: self.bubble
              - sound: ouch
              - flash: {color: white, time: 0.15, alpha: 0.5}
              - shake: 7
              - wait: 0.5
              - set: {self.velocity: [-130 * self.walker.facing, -480]}
              - state: tumbling
      tumbling:
        walker: false
        edges: {left: bounce, right: bounce, top: ignore, bottom: ignore}
        look: {animation: hurt, playing: true, layer: 190}
        rules:
          - on: enter
            do: [{sound: tumble}, {tween: {self.look.angle: 3 * self.vx, time: 1.4}}]

  player2:
    extends: player
    seat: 2
    look: {sprite: player2}
    rules:
      - {on: spawn, do: {set: {self.walker.facing: -1}}}

  daze:
    vars: {seconds: 2}
    lifetime: self.seconds
    attach: {}
    look: {sprite: daze, layer: 33}

  shield:
    vars: {wearer: none}
    attach: {to: self.wearer}
    look: {sprite: shield, layer: 31}
    rules:
      - {on: spawn, do: {set: {self.wearer.bubble: self}}}
      - on: destroy
        do:
          - sound: shield_break
          - particles: {color: [white, cyan], count: 24, speed: 220, life: 0.5}

  # Gives points to a seat, and an extra life for each of game.life_scores that they pass.
  award:
    extends: floating_score
    vars: {side: 1}
    look: {size: 16, color: '"#a8e4ff" if self.side == 1 else "#ffb8dc"'}
    rules:
      - on: spawn
        do:
          - let: {before: game.score if self.side == 1 else game.score2}
          - if: self.side == 1
            then: {add: {game.score: self.points}}
            else: {add: {game.score2: self.points}}
          - each: "[mark for mark in game.life_scores if before < mark and mark <= before + self.points]"
            do: {spawn: {type: extra_life, at: "self.position - [0, 20]", vars: {side: self.side}}}

  extra_life:
    extends: floating_text
    vars: {side: 1}
    lifetime: 1.4
    look: {text: 1UP, size: 16, color: springgreen}
    rules:
      - on: spawn
        do:
          - if: self.side == 1
            then: {add: {game.lives: 1}}
            else: {add: {game.lives2: 1}}
          - sound: extra_life
