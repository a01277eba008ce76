# Creatures cost no life, and a stage is cleared without beating them.
entities:
  creature:
    abstract: true
    vars: {way: 1, points: 500}
    look: {layer: 28}
    functions:
      is_awake(): level.phase == playing and self.time_scale > 0
    actions:
      catch(victim): {victim.daze: 2}
    rules:
      - name: pester
        on: touching player
        if: is_awake() and other.can_be_dazed()
        do: {catch: other}
      - {name: blown_up, on: signal blast, do: {destroy: self}}
      - name: knock_out
        on: destroy
        do:
          - sound: squeak
          - particles: twinkle
          - spawn: {type: beaten_creature, vars: {picture: self.look.sprite}}

  beaten_creature:
    vars: {picture: crab}
    velocity: [0, -240]
    gravity: 900
    edges: {bottom: destroy}
    look: {sprite: self.picture, flip_y: true, layer: 28}

  crab:
    extends: creature
    vars: {snips_at: 0}
    shape: {box: [32, 22]}
    gravity: 900
    edges: bounce
    walker: {controls: false, speed: 48, direction: self.way, turn: ledges, climb_speed: 0}
    look: {sprite: crab, offset: [0, -4]}
    rules:
      - name: snip
        on: touch ball
        # It rests after each, or it would cut up the halves too.
        if: is_awake() and other.size > 1 and time() >= self.snips_at
        do:
          - set: {self.snips_at: time() + 3}
          - sound: snip
          - destroy: other

  monkey:
    extends: creature
    vars: {points: 800, loot: nothing, climbs_at: 0}
    shape: {box: [22, 28]}
    gravity: 900
    edges: bounce
    walker: {controls: false, speed: 76, climb_speed: 70, direction: self.way, turn: walls, animate: true}
    look: {sprite: monkey, animation: walk, offset: [0, -3]}
    functions:
      is_awake(): level.phase == playing and self.time_scale > 0 and self.state != stunned
      feet(): self.y + self.height / 2
    actions:
      catch(victim):
        - victim.daze: 2
        - if: victim.weapon != arrow and self.loot == nothing
          then:
            - set: {self.loot: victim.weapon, victim.weapon: arrow, self.look.glow: 6}
            - sound: chatter
            - spawn: {type: item_label, at: ["clamp(self.x, 90, 538)", self.y - 72], vars: {text: "'STOLEN!'"}}
    rules:
      - name: give_back
        on: destroy
        if: self.loot != nothing
        do:
          # Only an item knows what it gives, so each kind is tried.
          each: types(weapon_item)
          do:
            - spawn: {type: it, as: prize}
            - {if: prize.gives == self.loot, then: break, else: {destroy: prize}}
    states:
      roaming:
        rules:
          - name: take_ladder
            on: every 0.05
            if: self.walker.grounded and time() >= self.climbs_at
            do:
              - let:
                  rungs: >-
                    first([l for l in all(ladder)
                      if abs(l.x - self.x) < 4 and abs(l.y - feet()) < l.height / 2 + 4])
              - if: rungs
                then:
                  - set: {self.walker.climb: 1 if feet() < rungs.y else -1}
                  - state: climbing
          - {name: stun, on: touch ball, if: is_awake(), do: {state: stunned}}
      climbing:
        walker: {direction: 0}
        rules:
          # It also gives up on a ladder that a block bars.
          - on: every 0.1
            if: self.vy == 0 or not self.walker.climbing
            do: {state: roaming}
          - on: exit
            do:
              - let: {prey: nearest(player)}
              - set:
                  self.walker.climb: 0
                  self.walker.direction: -1 if prey and prey.x < self.x else 1
                  self.climbs_at: time() + 1.5
      stunned:
        walker: {speed: 0, animate: false}
        look: {animation: stunned}
        rules:
          - {on: enter, do: {sound: {name: bump, pitch: 1.5}}}
          - {on: after 2, do: {state: roaming}}

  # It flies in front of the blocks.
  bird:
    extends: creature
    vars: {points: 300, cruise: self.y}
    shape: {box: [32, 20]}
    velocity: [84 * self.way, 0]
    edges: {left: bounce, right: bounce}
    look: {sprite: bird, animation: flap, flip_x: self.way < 0}
    rules:
      - {name: face, on: when self.look.flip_x != (self.vx < 0), do: {set: {self.look.flip_x: self.vx < 0}}}
      - name: bat
        on: touch ball
        if: is_awake()
        do: {set: {other.vx: abs(other.vx) * sign(self.vx)}}
      - name: swoop
        on: every random(6, 9)
        if: is_awake() and count(player) > 0
        do:
          - sound: screech
          - set: {self.look.highlight: 1}
          - tween: {self.look.highlight: 0, time: 0.6}
          - let: {prey: nearest(player)}
          - let: {way: -1 if prey.x < self.x else 1}
          - set: {self.vx: "way * clamp(abs(prey.x - self.x) / 1.5, 30, 170)"}
          - tween: {self.y: prey.y - 20, time: 1.5, ease: in_out}
          - wait: 1.5
          - set: {self.vx: 84 * sign(self.vx)}
          - tween: {self.y: self.cruise, time: 1.5, ease: in_out}
      - {name: drop_food, on: destroy, if: level.phase == playing, do: {spawn: food}}
