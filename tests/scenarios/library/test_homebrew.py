"""Generated homebrew fights, taken apart into pieces and put together again."""

import pytest

from voidmind.scenarios import all_games, generate, load
from voidmind.scenarios.library import bundle_from, with_piece
from voidmind.scenarios.library.pieces import pieces_in


def stats(position):
    """A fleet's unit types are numbered in the order that they are defined."""
    setup = position.setup
    if not hasattr(setup, "rosters"):
        return [bytes(each) for each in getattr(setup, "designs", None) or setup.units]
    return [each.strength for each in setup.rosters]


@pytest.mark.parametrize("entry", all_games(), ids=lambda entry: entry.name)
@pytest.mark.parametrize("seed", range(8))
def test_pieces_keep_their_stats_away_from_their_scenario(entry, seed):
    scenario, kit = generate(entry.name, seed, "unusual"), entry.library
    defined = [each.key for each in kit.catalogues]
    data = {key: each for key, each in scenario.as_data().items() if key not in defined}
    for place, piece in pieces_in(scenario.file, kit):
        if kit.kind_of(type(piece)) is kit.pieces[-1] and "fleets" not in place:
            bundle = bundle_from(scenario.file, place, "Any", as_it_stands=True)
            data = with_piece(data, bundle, place, {"name": piece.name})
    assert stats(load(data).start()) == stats(scenario.start())
