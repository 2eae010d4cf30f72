"""Turns annotated Python functions into cached machine code, with numba as the compiler.

Only `calls`, `compiler`, `specialising` and the two lowerings import numba, and only when the cache
misses.
"""

from .library import Library
from .marks import compiled, indirect

__all__ = ["Library", "compiled", "indirect"]
