"""Shows a replay in the window, or saves a clip of it."""
