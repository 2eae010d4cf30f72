"""Starships from Foundry's two Rogue Trader systems.

A game's `CONVERTERS["foundry"]` takes a `FoundryExport` and a `SectionWriter`, and writes its
section of a library.
"""

from .reader import read
