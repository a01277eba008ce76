"""The things that move or stand in the playfield."""
