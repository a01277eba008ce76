"""Scenes as an author would write them, each beside the same scene by hand in pygame."""
