"""Draws the pictures of Snake: `python -m scripts.art.snake`."""
