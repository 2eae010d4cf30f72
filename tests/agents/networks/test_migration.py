"""A network from before a change to its game's observations or actions plays as it did."""

import numpy as np
import pytest
from support.playing import steps
from support.untrained import untrained

from voidmind.agents.networks.agents import PolicyAgent
from voidmind.agents.networks.checkpoint import Checkpoint
from voidmind.agents.networks.odds import odds_of
from voidmind.agents.networks.trained import Trained
from voidmind.scenarios import Game, VoidmindError, game_entry, load
from voidmind.training import resume, train

RULES = game_entry("void").rules


@pytest.fixture(scope="module")
def present():
    return untrained(RULES)


def outputs(trained):
    views = [each.copy() for each in steps(Game(load("ambush"), 1)) if each.legal_actions()][:12]
    ratings = (PolicyAgent(trained).ratings(view).values() for view in views)
    return [*(odds_of(view, trained) for view in views), *(r for each in ratings for r in each)]


def stored(trained, tensors, **metadata):
    tensors = trained.network.tensors | tensors
    tensors = {name: each for name, each in tensors.items() if each is not None}
    return Trained(Checkpoint(trained.metadata.model_copy(update=metadata), tensors), "old")


def without(tensor, rows):
    return np.where(np.asarray(rows)[:, None], 0, tensor).astype("f4")


def test_columns_that_have_moved_keep_their_weights(present):
    tensors, columns = present.network.tensors, present.metadata.columns
    order = np.argsort(-tensors["ships.ramps"][:, 0], kind="stable")
    ramps = tensors["ships.ramps"][order]
    ramps[:, 0] = len(columns["ships"]) - 1 - ramps[:, 0]
    reversed_ = {"ships.ramps": ramps, "ships.embed": tensors["ships.embed"][order]}
    reversed_ |= {name: tensors[name][..., ::-1] for name in ("ships.usual", "ships.met")}
    old = stored(present, reversed_, spaces="", columns=columns | {"ships": columns["ships"][::-1]})
    assert outputs(old) == pytest.approx(outputs(present), abs=1e-5)
    assert old.metadata == present.metadata


def test_a_new_column_has_no_weight_and_one_that_has_gone_counts_as_its_mean(present):
    tensors, columns = present.network.tensors, present.metadata.columns
    renamed = ["gone" if each == "hull" else each for each in columns["ships"]]
    old = stored(present, {}, spaces="", columns=columns | {"ships": renamed})
    is_hulls = tensors["ships.ramps"][:, 0] == renamed.index("gone")
    blind = stored(present, {"ships.embed": without(tensors["ships.embed"], is_hulls)})
    assert outputs(old) == pytest.approx(outputs(blind), abs=1e-5)
    assert outputs(old) != pytest.approx(outputs(present), abs=1e-3)
    assert "ships.hull" in old.novelties(load("ambush").start())


def test_a_new_table_is_unread_but_can_be_learnt(present):
    tensors = present.network.tensors
    own = [name for name in tensors if name.startswith("officers.")]
    old = stored(present, dict.fromkeys(own), spaces="")
    read = ("officers.first", "officers.second", "officers.role0")
    blind = stored(present, {name: np.zeros_like(tensors[name]) for name in read})
    assert outputs(old) == pytest.approx(outputs(blind), abs=1e-5)
    assert old.network.tensors["officers.embed"].all()


def test_a_new_action_has_only_the_words_that_it_shares(present):
    layout, tensors = present.network.layout, present.network.tensors
    is_new = np.array(layout.words) == "brace"
    actions = [each for each in present.metadata.actions if "brace" not in each.split()]
    old = stored(
        present, {"moves.words": tensors["moves.words"][~is_new]}, spaces="", actions=actions
    )
    blind = stored(present, {"moves.words": without(tensors["moves.words"], is_new)})
    assert outputs(old) == pytest.approx(outputs(blind), abs=1e-5)
    assert outputs(old) != pytest.approx(outputs(present), abs=1e-4)


def test_names_that_dont_fit_the_tensors_are_refused(present):
    with pytest.raises(VoidmindError, match="old: its metadata doesn't fit"):
        stored(present, {}, spaces="", kinds=[])


def test_a_stopped_run_goes_on_from_its_champion(tmp_path):
    def interrupt(progress):
        if progress.steps:
            raise KeyboardInterrupt

    path = train("ambush", steps=640, out=tmp_path, on_progress=interrupt).checkpoint
    run = Checkpoint.load(path)
    tensors = run.tensors | {"learner.parameters": np.zeros(3, "f4")}
    Checkpoint(run.metadata.model_copy(update={"spaces": ""}), tensors).save(path)
    assert resume(path).progress.steps >= 640


def test_a_sides_rows_keep_their_places_when_its_half_of_a_table_grows():
    present = untrained(game_entry("torpedo").rules)
    places = present.network.tensors["ships.places"]
    is_old = np.arange(len(places)) % (len(places) // 2) < 3
    rows = present.metadata.rows | {"ships": 6}
    old = stored(present, {"ships.places": places[is_old]}, spaces="", rows=rows)
    assert places[is_old].all()
    assert (old.network.tensors["ships.places"] == without(places, ~is_old)).all()
