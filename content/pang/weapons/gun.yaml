names: [gun]

entities:
  # It runs out, since it breaks no blocks.
  gun_weapon:
    extends: weapon
    vars: {called: gun}
    functions:
      caption(holder): "'GUN ' + text(holder.ammo)"
    actions:
      fire(holder):
        - holder.shoot_bullet: -3
        - holder.shoot_bullet: 3
        - add: {holder.ammo: -1}
        - {if: holder.ammo <= 0, then: {set: {holder.weapon: arrow}}}
        - holder.recoil: {reload: 0.13, noise: gunshot}

  gun_item:
    extends: weapon_item
    vars: {label: "'RAPID GUN'", gives: gun}
    look: {frame: 2}
    rules:
      - {on: touch player, do: {set: {other.ammo: 60}}}

  bullet:
    extends: shot
    shape: {box: [6, 14]}
    edges: destroy
    look: {sprite: bullet, layer: 15}
    rules:
      - on: touch block
        do:
          - destroy: self
          - particles: {type: sparks, count: 3}
