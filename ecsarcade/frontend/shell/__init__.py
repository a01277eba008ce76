"""The window and what runs in it: a stack of scenes, of which a game's session is one."""
