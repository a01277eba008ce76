"""Runs rules for a whole crowd at once, on its columns, with the same result to the last bit.

A `Batch` is a transaction. Each entity in it has a *lane*, and a *rank*: its turn. What depends on
the order of turns (totals, ids, sounds) is logged, and carried out by rank when the batch commits.
Whatever cannot be done so, a mistake included, raises `OneByOne`: the batch is undone, and the
compiled rules run instead.
"""
