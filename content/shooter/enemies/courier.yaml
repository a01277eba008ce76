# Unarmed. It drops its cargo when it is shot down.
sprites:
  courier: art/courier.png
entities:
  courier:
    extends: foe
    vars: {max_health: 8, points: 300, cargo: power_capsule}
    shape: {circle: 18}
    look: {sprite: courier}
    velocity: [0, 65]
    steering: {weave: 40, weave_period: 4}
    rules:
      - {on: destroy, if: self.health <= 0, do: {drop: {capsule_type: self.cargo, spot: self.position}}}
