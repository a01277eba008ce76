# Trained agents rely on this list and its order. See docs/gym.md.
agent:
  sees: [
    mascot_segment, panel, maze_frame, head, second_head, segment, lump, lump_top, food, star,
    wall, pen
  ]
