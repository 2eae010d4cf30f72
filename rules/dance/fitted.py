"""Written by tools/fit_value.py."""

BIAS = 0.0
UNITS = [[0, 0, 0]]
