# Trained agents rely on this list and its order. See docs/gym.md.
agent:
  sees: [
    lantern, spark, beetle, hornet, moth, bomb, cap, spot, gill, stalk, dragonfly, lives
  ]
