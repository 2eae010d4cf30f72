"""Written by tools/fit_value.py."""

BIAS = -1.0
UNITS = [[0.3, 3.3333, 1.0]]
