"""Draws the pictures in content/hopper/art, at a pixel for each that the game enlarges."""
