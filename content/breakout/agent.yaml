# Trained agents rely on this list and its order. See docs/gym.md.
agent:
  sees: [
    paddle, ball, block, brick, gift_brick, tough_brick, gold_brick, bomb_brick, blast, steel,
    gate, bumper, overseer, hex, pillar, beam, dashboard, lives_readout, overseer_bar,
    arcade_paddle, arcade_ball, served_ball, bolt, multi_capsule, wide_capsule, laser_capsule,
    catch_capsule, slow_capsule, fire_capsule, net_capsule, life_capsule, net, logo_brick,
    logo_ball, round_tile, round_entry, round_cursor
  ]
