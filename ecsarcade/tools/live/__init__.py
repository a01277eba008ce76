"""Working on a game while it runs: hot reload, and the inspector."""
