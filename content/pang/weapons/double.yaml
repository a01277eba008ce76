names: [double]

entities:
  double_weapon:
    extends: arrow_weapon
    vars: {called: double, label: "'DOUBLE'"}
    actions:
      fire(holder): {holder.shoot_rope: {type: arrow, at_once: 2}}

  double_item:
    extends: weapon_item
    vars: {label: "'DOUBLE ARROW'", gives: double}
