"""Draws the pictures of Snake: `python -m scripts.snake_art`."""
