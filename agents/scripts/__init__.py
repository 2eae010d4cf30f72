"""Each game's script."""
