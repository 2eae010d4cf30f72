"""A network that was trained when the game had other tables and actions."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from support.untrained import disturbed
from support.views import batch_of, varied_views

from voidmind.agents.networks.checkpoint import ENTITIES, Checkpoint, Metadata
from voidmind.agents.ppo.fresh import fresh_tensors
from voidmind.agents.ppo.layout import EntityConfig, EntityLayout
from voidmind.agents.ppo.network import EntityNetwork
from voidmind.agents.ppo.trained import TrainedEntities
from voidmind.rules.core.observations import tables_of
from voidmind.scenarios import VoidmindError, game_entry

RULES = game_entry("void").rules
TABLES = {table.name: table for table in tables_of(RULES.observation)}
CONFIG = EntityConfig(focus=["is_npc", "acting"], owners={"weapons": "ships"}, whole=["ships"])
# The earlier game had no other tables of rows, a ship fewer, and a weapon fewer on each.
SHIPS = TABLES["ships"].shape[0] - 1
RUN = TABLES["weapons"].shape[0] // (SHIPS + 1)
ROWS = {
    "ships": [*range(SHIPS)],
    "weapons": [ship * RUN + place for ship in range(SHIPS) for place in range(RUN - 1)],
}
# It had its columns backwards, without the last of each table.
COLUMNS = {
    name: [*range(len(table.columns) - 1)][::-1]
    for name, table in TABLES.items()
    if name in ROWS or len(table.shape) == 1
}


def earlier_tables():
    for name, columns in COLUMNS.items():
        table, rows = TABLES[name], (len(ROWS[name]),) if name in ROWS else ()
        names, highs = (tuple(each[c] for c in columns) for each in (table.columns, table.highs))
        yield replace(table, shape=(*rows, len(columns)), columns=names, highs=highs)


def earlier_actions():
    """Backwards too, by their numbers today."""
    for number, action in reversed([*enumerate(RULES.actions)]):
        pointed = [(table, row) for table, row in action.entities if table in ROWS]
        if all(row in ROWS[table] for table, row in pointed):
            entities = tuple((table, ROWS[table].index(row)) for table, row in pointed)
            yield number, SimpleNamespace(name=action.name, entities=entities)


@pytest.fixture(scope="module")
def earlier():
    """Its checkpoint, some of today's positions that it could have met, and its outputs there."""
    tables, masks = batch_of(varied_views(RULES.name, scenarios=9))
    for name, rows in ROWS.items():
        tables[name][:, np.setdiff1d(range(TABLES[name].shape[0]), rows)] = 0
    seen = {n: tables[n][:, ROWS.get(n, slice(None))][..., c] for n, c in COLUMNS.items()}
    actions, old = dict(earlier_actions()), [*earlier_tables()]
    names = [each.name for each in actions.values()]
    layout = EntityLayout(CONFIG, old, names, {"ships": 2, "weapons": 1})
    tensors = disturbed(fresh_tensors(layout, seen, seed=0))
    network = EntityNetwork(SimpleNamespace(actions=[*actions.values()]), layout, tensors)
    metadata = Metadata(
        architecture=ENTITIES,
        game=RULES.name,
        spaces="earlier",
        columns={table.name: [*table.columns] for table in old},
        rows={name: len(rows) for name, rows in ROWS.items()},
        actions=names,
        network=CONFIG.as_data(),
        seed=0,
        steps=0,
    )
    outputs = network.outputs(seen, masks[:, [*actions]])
    return Checkpoint(metadata, tensors), (tables, masks), [*actions], outputs


def test_it_gives_the_same_outputs(earlier):
    checkpoint, batch, actions, (logits, values) = earlier
    found = TrainedEntities(checkpoint, "earlier").network.outputs(*batch)
    assert values.std() > 0.01 and logits[np.isfinite(logits)].std() > 0.1
    np.testing.assert_allclose(found[0][:, actions], logits, atol=1e-4)
    np.testing.assert_allclose(found[1], values, atol=1e-5)


def test_a_new_action_starts_as_the_mean_of_its_kind(earlier):
    checkpoint, _, actions, _ = earlier
    firing = [number for number, each in enumerate(RULES.actions) if each.kind == "fire"]
    old, new = sorted({*firing} & {*actions}), sorted({*firing} - {*actions})
    weights = TrainedEntities(checkpoint, "earlier").tensors["actions.weights"]
    np.testing.assert_allclose(weights[new[0]], weights[old].mean(0), atol=1e-6)


def test_a_new_table_and_new_columns_can_be_learnt(earlier):
    checkpoint, (tables, masks), *_ = earlier
    trained = TrainedEntities(checkpoint, "earlier")
    for name, cells in trained.layout.cells().items():
        assert {*trained.tensors[f"{name}.inputs"][:, 0]} == {*range(len(cells))}
    network = EntityNetwork(RULES, trained.layout, trained.tensors, is_learning=True)
    given = {name: torch.tensor(each) for name, each in tables.items()}
    network(given, torch.tensor(masks)).logits.sum().backward()
    assert network.learnt["officers_role0"].grad.any()


def test_a_column_that_has_gone_is_left_out(earlier):
    checkpoint, batch, *_ = earlier
    columns = checkpoint.metadata.columns
    renamed = columns | {"fight": ["gone", *columns["fight"][1:]]}
    metadata = checkpoint.metadata.model_copy(update={"columns": renamed})
    network = TrainedEntities(Checkpoint(metadata, checkpoint.tensors), "earlier").network
    column = TABLES["fight"].columns.index(columns["fight"][0])
    changed = batch[0] | {"fight": batch[0]["fight"].copy()}
    changed["fight"][:, column] += 1
    np.testing.assert_array_equal(network.outputs(changed, batch[1])[1], network.outputs(*batch)[1])


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"columns": {}}, "doesn't name them"),
        ({"version": 1, "columns": {}, "actions": []}, "doesn't name them"),
        ({"rows": {"ships": 0, "weapons": 0}}, "doesn't name them"),
        ({"rows": {"ships": SHIPS, "weapons": 2 * SHIPS}}, "'weapons.rows' of shape"),
        ({"rows": {"ships": 10**9, "weapons": 10**9}}, "doesn't name them"),
        ({"actions": ["pass"]}, "'actions.bias' of shape"),
    ],
)
def test_names_that_dont_fit_its_tensors_are_refused(earlier, changes, message):
    checkpoint = earlier[0]
    damaged = Checkpoint(checkpoint.metadata.model_copy(update=changes), checkpoint.tensors)
    with pytest.raises(VoidmindError, match=f"^earlier: .*({message})"):
        TrainedEntities(damaged, "earlier")
