# A mod: balls pass through the player.
entities:
  player:
    rules:
      - {name: hurt, on: spawn, do: []}
