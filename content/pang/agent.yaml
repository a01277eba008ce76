# Trained agents rely on this list and its order. See docs/gym.md.
agent:
  sees: [
    ball, double_item, hook_item, gun_item, shield_item, freeze_item, slow_item, dynamite_item,
    life_item, food, player, player2, grid_panel, stage_tile, stage_plate, stage_cursor,
    postcard_rim, block, ice, breakable, ladder, arrow, hook, bullet
  ]
  slots:
    stage_28: {ball: 11}
    stage_33: {ball: 6}
    stage_36: {ball: 10}
    stage_39: {ball: 8}
    stage_41: {ball: 6}
    stage_46: {ball: 7}
    stage_49: {ball: 9}
    stage_50: {ball: 5}
