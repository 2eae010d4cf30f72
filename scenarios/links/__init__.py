"""Saved games that stand in for a part of something else, and send their results back to it."""
