"""The rules of each game, and the engine core that they share."""
