"""Maps from the Tiled editor, as levels."""
