# Trained agents rely on this list and its order. See docs/gym.md.
agent:
  sees: [
    frog, ground, plank, water, raft, snail, wasp, coin, checkpoint, goal, lives
  ]
