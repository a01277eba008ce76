# Trained agents rely on this list and its order. See docs/gym.md.
agent:
  sees: [
    ship, shield, bolt, rock, saucer, plasma, lives
  ]
