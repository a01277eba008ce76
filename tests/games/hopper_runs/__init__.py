"""Runs that prove Pond Hopper's courses can be won, with time to spare at each jump.

`python -m tests.games.hopper_runs [LEVEL …]` plans them anew, in wins.json.
"""
