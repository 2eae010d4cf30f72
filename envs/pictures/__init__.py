"""Each game's picture of a position."""
