"""Bots that prove Pang's stages can be won.

`python -m tests.games.pang_bots [STAGE…]` records anew, in wins.json, each win that no longer wins.
"""
