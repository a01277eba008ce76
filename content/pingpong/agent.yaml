# Trained agents rely on this list and its order. See docs/gym.md.
agent:
  sees: [
    ball, table_top, centre_line, net, marble, stirrer, peg, hoop, paddle, player, computer,
    match_ball, scoreboard, title_ball
  ]
