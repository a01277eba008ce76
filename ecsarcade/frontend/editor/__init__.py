"""The editor, in the window, of a game's files of words."""
