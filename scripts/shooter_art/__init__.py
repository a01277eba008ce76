"""Draws the pictures of the Shooter. Run `python -m scripts.shooter_art` from the checkout."""
