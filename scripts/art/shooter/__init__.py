"""Draws the pictures of the Shooter. Run `python -m scripts.art.shooter` from the checkout."""
