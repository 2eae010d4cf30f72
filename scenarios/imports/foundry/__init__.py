"""Starships from Foundry's two Rogue Trader systems.

A game's `CONVERTERS["foundry"]` takes a `FoundryExport` and the notes, which it adds to, and gives
its section of a library.
"""

from .reader import read
