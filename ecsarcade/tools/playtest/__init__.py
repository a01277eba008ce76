"""Sets bots on every level of a game, and reports what goes wrong."""
