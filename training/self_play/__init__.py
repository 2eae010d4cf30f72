"""The self-play loop, in compiled code."""
