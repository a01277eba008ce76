"""Draws every picture in content/pang/art. Run `python -m scripts.art.pang`."""
