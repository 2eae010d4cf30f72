"""A member's stats in each game: checking them, converting them, and sharing out its damage."""

import json
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from functools import lru_cache

from ...rules.core import VoidmindError
from ..editing.forms import long_form, read_form
from ..files.documents import Document, FieldError
from ..library import UserLibrary
from ..library.copying import Copier
from ..plugins.register import game_entry
from ..plugins.table_kit import Data, without
from ..scenario import Scenario
from ..schema.model import MAX_NAME, parse
from .file import ENEMY, RosterMember, StatSheet
from .kit import SIZES, Combatant, MemberKind, kit_of, only


def lists_of(game: str) -> list[str]:
    """The keys of its lists of definitions."""
    return [each.key for each in game_entry(game).library.catalogues]


def pooled(pieces: Sequence[Combatant], label: str = "") -> list[Combatant]:
    """Pieces of one game, which now share just the definitions that they use.

    Where two meant different things by a name, one is marked with its owner's name, or `label`.
    """
    entry, kit = game_entry(pieces[0].game), kit_of(pieces[0].game)
    copier, found = Copier(entry.library, {}), []
    for piece in pieces:
        if any(piece.definitions.values()) and piece.data:
            kind = entry.library.kind_of(kit.models[piece.kind])
            assert kind
            data = piece.definitions | {kind.key: [piece.data | {"name": piece.name}]}
            whole = {"library": (label or piece.name)[:MAX_NAME], entry.name: data}
            section = UserLibrary(Document(whole, piece.name)).section(entry.name)
            now = without(long_form(copier.piece(section, kind.key, 0)), "name")
            found.append(replace(piece, data=now))
        else:
            found.append(piece)
    definitions = copier.as_data()
    found = [replace(each, definitions=definitions) for each in found]
    return [
        rearmed(before, now, range(len(before.weapons))) if _has_labels(before, now) else now
        for before, now in zip(pieces, found, strict=True)
    ]


def _has_labels(before: Combatant, now: Combatant) -> bool:
    """Whether its damage names weapons, one of which may have been renamed."""
    labels = dict.fromkeys(label for label, _ in before.weapons)
    if kit_of(now.game).relabelled(now.data, labels) == now.data:
        return False
    own = {each["name"] for each in before.definitions.get("weapons", [])}
    return any(each["name"] not in own for each in now.definitions.get("weapons", []))


def combatants(
    scenario: Scenario, kinds: Mapping[str, MemberKind] | None = None
) -> list[Combatant]:
    """Everyone in a fight, each with just the definitions that it uses."""
    kit, label = kit_of(scenario.game), scenario.name or "scenario"
    definitions = {key: long_form(getattr(scenario.file, key)) for key in lists_of(scenario.game)}

    def whole(piece: Combatant) -> Combatant:
        game, own = (piece.game, piece.definitions) if piece.game else (scenario.game, definitions)
        piece = replace(piece, game=game, definitions=own, aboard=tuple(map(whole, piece.aboard)))
        return pooled([piece], label)[0]

    return [whole(each) for each in kit.read(scenario, kinds or {})]


def alone(piece: Combatant) -> Scenario:
    """A fight that checks one piece, whose data may be as a person types it."""
    kit, entry = kit_of(piece.game), game_entry(piece.game)
    if piece.kind not in kit.models:
        raise VoidmindError(f"{piece.name}: {entry.title} has no stats for {piece.kind}s.")
    try:
        typed = parse(kit.models[piece.kind], piece.data | {"name": piece.name})
        tidy = replace(piece, data=without(long_form(typed), "name"))
        definitions = only(piece.definitions, lists_of(piece.game))
        return read_form({"game": piece.game} | definitions | kit.alone(tidy))
    except FieldError as error:
        keys = [each for each in error.place if isinstance(each, str)][-1:]
        raise VoidmindError(": ".join([piece.name, *keys, str(error)])) from None


def checked(piece: Combatant) -> Combatant:
    """With all that follows from its data, such as its size and its damage in words."""
    found = combatants(alone(piece), {piece.name: piece.kind})
    everyone = (each for own in found for each in (own, *own.aboard))
    return next(each for each in everyone if (each.name, each.kind) == (piece.name, piece.kind))


def sheet_of(piece: Combatant) -> StatSheet:
    return StatSheet(piece=piece.data, definitions=piece.definitions)


def unchecked(member: RosterMember, game: str) -> Combatant:
    sheet, side = member.sheets[game], member.side == ENEMY and member.kind == MemberKind.SHIP
    return Combatant(
        member.name, member.kind, sheet.piece, int(side), game=game, definitions=sheet.definitions
    )


def described(member: RosterMember, game: str) -> Combatant:
    """Its data is left as the sheet has it, which may be more than its part has room for."""
    alike = member.but(sheets={game: member.sheets[game]}, hull=1, repaired=False)
    return deepcopy(_described(alike.model_dump_json(), game))


@lru_cache(4096)
def _described(member: str, game: str) -> Combatant:
    """Each takes a whole scenario to be built, and the table asks after everyone at every step."""
    piece = unchecked(RosterMember.model_validate(json.loads(member)), game)
    found = checked(piece)
    return replace(found, data=kit_of(game).carried(piece.data, found), aboard=())


def each_described(member: RosterMember) -> Iterator[Combatant]:
    return (described(member, game) for game in member.sheets)


def size_of(ship: RosterMember) -> str:
    return next((each.size for each in each_described(ship) if each.size), SIZES[3])


def with_sheet(member: RosterMember, game: str) -> RosterMember:
    """With stats for this game, which are converted from its others if it has none."""
    if game in member.sheets:
        return member
    size = size_of(member) if member.kind == MemberKind.SHIP else ""
    sheet = kit_of(game).converted(
        member.kind, size, [each.piece for each in member.sheets.values()]
    )
    made = member.but(sheets=member.sheets | {game: sheet_of(sheet)})
    return with_hull(made, member.hull, [game])


def with_hull(
    member: RosterMember, share: float, games: Sequence[str] | None = None
) -> RosterMember:
    """A ship with this share of her Hull left, in every game unless some are given."""
    if member.kind != MemberKind.SHIP:
        return member
    share, sheets = round(min(1, share), 4), dict(member.sheets)
    for game in member.sheets if games is None else games:
        piece = kit_of(game).with_hull(described(member, game), share)
        sheets[game] = sheets[game].model_copy(update={"piece": piece})
    return member.but(hull=share, sheets=sheets)


def restated(member: RosterMember, now: Combatant, may_mend: bool = True) -> RosterMember:
    """With its stats in one game as they now are. Any change of Hull is one in every game."""
    before = described(member, now.game)
    data: Data = kit_of(now.game).carried(before.data, now)
    member = member.but(sheets=member.sheets | {now.game: sheet_of(replace(now, data=data))})
    if now.hull == before.hull:
        return member
    return with_hull(member, now.hull if may_mend else min(now.hull, member.hull))


def rearmed(before: Combatant, now: Combatant, kept: Sequence[int | None]) -> Combatant:
    """With its weapons' damage under their new labels. `kept` is each old one's new place."""
    kit, old = kit_of(now.game), [label for label, _ in before.weapons]
    new = checked(replace(now, data=kit.relabelled(now.data, dict.fromkeys(old)))).weapons
    labels = {label: None if n is None else new[n][0] for label, n in zip(old, kept, strict=True)}
    return replace(now, data=kit.relabelled(now.data, labels))
