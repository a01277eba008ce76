"""Bots that prove Pang's stages can be won.

`python -m tests.games.pang_bots` records the first five stages' wins anew, in wins.json.
"""
