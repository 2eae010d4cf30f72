"""Void combat at the GM's table: misses, hard moves and moves out of turn."""

from collections.abc import Iterator
from typing import Any

from ....scenarios.editing.forms import long_form, read_form
from ....scenarios.files.documents import Place
from ....scenarios.plugins.table_kit import (
    Call,
    Data,
    TableKit,
    in_mid_round,
    jumped,
    named,
    without,
)
from ....scenarios.scenario import Scenario
from ..rules.codes import FIRST_NPC, PLAYER, Move, Phase, Step
from ..rules.geometry import is_fighting, needs_loading
from ..rules.tasks import top
from .build import names_in
from .designs import Shipyard
from .stock import CLASSES, SPECIAL_RULES, WEAPONS

_HARD_MOVE = {"step": "hard-move"}
_DECLARED = Step.OFFICER, Step.MOVE_ROLL  # a move that has yet to be rolled


def _first(data: Data, *tasks: Data, dropping: int = 0, **turn: object) -> Data:
    """With steps that are settled at once, after which play goes on from where it was."""
    now = data.get("turn", {})
    pending = [*tasks, *now.get("pending", [])[dropping:]]
    if now.get("phase", "players") == "players":  # or a pending step is taken for a spent move
        now = {"moves_left": read_form(data).start().state.round.moves_left} | now
    return data | {"turn": now | {"pending": pending} | turn}


def _missed(scenario: Scenario, data: Data) -> Data:
    position = scenario.start()
    state, now = position.state, position.state.round
    task = top(state) if state.task_count else None
    rolled = {"has_rolled": True} if now.phase == Phase.PLAYERS else {}
    if task is None and now.phase == Phase.PLAYERS:
        return _first(data, _HARD_MOVE, moves_left=now.moves_left - 1, **rolled)
    if task is None:
        return _first(data, _HARD_MOVE)
    weapon = position.setup.designs[PLAYER].weapons[task.weapon]
    if task.move == Move.FIRE and needs_loading(weapon) and scenario.file.rulings.miss_spends_shot:
        weapons = long_form(Shipyard(scenario.file).weapons_of(scenario.file.players))
        weapons[task.weapon]["shots"] = 0
        data = data | {"players": without(data["players"], "prow") | {"weapons": weapons}}
    return _first(data, _HARD_MOVE, dropping=1, **rolled)


def _players_moves(scenario: Scenario, data: Data) -> Iterator[tuple[str, Data]]:
    """Each move that the players could roll if it were their turn, made by the best at it."""
    theirs = read_form(data | {"turn": {"round": scenario.file.turn.round}})
    start, officers = theirs.start(), names_in(scenario.file).officers
    for action in start.legal_actions():
        after = start.copy()
        after.apply(action)
        tasks = theirs.at(after).file.turn.pending
        if tasks and tasks[0].step in _DECLARED:
            stats = [start.setup.stats[n][tasks[0].move] for n in range(len(officers))]
            is_better = stats and max(stats) > start.setup.stats[-1][tasks[0].move]
            officer = officers[stats.index(max(stats))] if is_better else None
            roll = long_form(tasks[0]) | {"step": "move-roll", "officer": officer}
            yield start.describe(action) + f" ({officer})" * bool(officer), roll


def _calls(scenario: Scenario) -> Iterator[Call]:
    data, state = long_form(scenario.file), scenario.start().state
    if not state.task_count or top(state).step in _DECLARED:
        yield Call("Now", "They missed: make a hard move", _missed(scenario, data), "They missed")
    yield Call("Now", "A hard move that costs the players no move", _first(data, _HARD_MOVE))
    yield Call("Now", "The players suffer a Critical", _first(data, {"step": "critical"}))
    names, now = names_in(scenario.file).ships, {"round": state.round_number}
    for index in range(FIRST_NPC, FIRST_NPC + len(data["npc"])):
        if is_fighting(state.ships[index]):
            reply = _first(data, {"step": "return-fire", "ship": names[index]})
            yield Call("An enemy out of turn", f"{names[index]} fires now", reply)
            if state.round.phase == Phase.NPC and index > (actor := state.round.actor):
                order = jumped(
                    named(data["npc"], names[FIRST_NPC:]), index - FIRST_NPC, actor - FIRST_NPC
                )
                ahead = data | {"npc": order, "turn": data["turn"] | {"ship": names[index]}}
                text = f"{names[index]} takes its turn before {names[actor]}"
                yield Call("An enemy out of turn", text, ahead)
    skipped = in_mid_round(data)
    yield Call("Skip to", "The players' turn, with all their moves", skipped | {"turn": now})
    yield Call("Skip to", "The NPC turn", skipped | {"turn": now | {"phase": "npc"}})
    yield Call("Skip to", "The end of the round", skipped | {"turn": now | {"phase": "drift"}})
    for text, roll in _players_moves(scenario, data):
        yield Call("The players out of turn", text, _first(data, roll))


def _meant(scenario: Scenario, place: Place, amount: int) -> dict[Place, Any] | None:
    """An NPC ship with any Shields no longer has them marked as down."""
    if place[0] not in ("npc", "allies") or place[2:] != ("shields_left",) or not amount:
        return None
    marked = long_form(scenario.file)[place[0]][place[1]].get("conditions", [])
    return {place: amount, (*place[:2], "conditions"): [n for n in marked if n != "shields"]}


def _blank() -> Data:
    return {"game": "void", "players": {"class": "cruiser"}, "npc": [{"class": "frigate"}]}


_RARE = (
    "has_run_silent surprised rounds_fleeing rounds_clear sweep_bonus fuel_penalty has_rolled "
    "acted stopped boarded ending reach seen_to_hide special"
)
_CLASSES = [each.name.replace(" ", "-") for each in CLASSES.stock]
_WEAPONS, _RULES = ([each.name for each in found.stock] for found in (WEAPONS, SPECIAL_RULES))
_WORDS = {
    "class": _CLASSES,
    "kind": _WEAPONS,
    "prow": [each for each in _WEAPONS if each != "hangar"],
    "special": _RULES,
    "like": [*_CLASSES, *_WEAPONS, *_RULES],
    "damage": ["1d5", "1d10", "1d10+2", "1d10h", "1d10l", "2d10"],
}
KIT = TableKit(_blank, _calls, _WORDS, meant=_meant, rare=_RARE)
