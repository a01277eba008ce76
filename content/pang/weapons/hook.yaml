entities:
  hook_weapon:
    extends: arrow_weapon
    vars: {called: hook, label: "'HOOK'"}
    actions:
      fire(holder): {holder.shoot_rope: hook}

  hook_item:
    extends: weapon_item
    vars: {label: "'HOOK'", gives: hook}
    look: {frame: 1}

  hook:
    extends: arrow
    look: {sprite: hook, animation: flying}
    states:
      flying:
        rules:
          - name: arrive
            on: grown
            do:
              if: is_a(other, breakable)
              then: {destroy: [self, other]}
              else: {state: stuck}
      stuck:
        grow: {speed: 0}
        look: {animation: stuck}
        rules:
          - on: enter
            do:
              - sound: clamp
              - particles: {type: sparks, at: [self.x, self.y - self.height / 2]}
          - {on: after 4, do: {set: {self.look.animation: slipping}}}
          - {on: after 5, do: {destroy: self}}
