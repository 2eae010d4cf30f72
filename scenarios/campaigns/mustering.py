"""Gathering the pieces of one fight from the rosters."""

from collections.abc import Sequence
from dataclasses import replace

from ...rules.core import VoidmindError
from ...rules.text.wording import in_words, with_article
from ..schema.model import MAX_NAME
from ..schema.naming import spare_name
from .campaign import Campaign
from .file import ENEMY, RosterMember
from .kit import Combatant, MemberKind, MemberStatus, kit_of
from .roster import ROSTERS, enlist
from .sheets import described, pooled, size_of, with_sheet
from .templates import Casting
from .wording import condition, joining

_MOST_REASONS = 3


def why_not(campaign: Campaign, member: RosterMember, game: str) -> str:
    """Why a member can't take part in a fight of this game, or "" if it can."""
    if not member.is_in_play:
        return f"is {member.status}"
    if fight := campaign.fight_of(member):
        return f"is in fight {fight.number}, whose result hasn't come back"
    if member.kind != MemberKind.SHIP and member.kind not in kit_of(game).fields:
        return f"is {with_article(member.kind)}, which takes no place of its own in that game"
    return ""


def _is_fit(member: RosterMember, game: str) -> bool:
    has_stats = member.kind in kit_of(game).models
    return not has_stats or described(with_sheet(member, game), game).is_fit


def who_can(campaign: Campaign, side: str, game: str) -> list[RosterMember]:
    """Those who take part unless others are chosen. Anyone aboard a ship goes with her."""
    found = [m for m in campaign.roster(side) if not m.aboard and not why_not(campaign, m, game)]
    return [each for each in found if _is_fit(each, game)]


def why_no_one(campaign: Campaign, side: str, game: str) -> str:
    """With the reasons of the first few who are still in play."""
    reasons = []
    for each in campaign.roster(side):
        if each.is_in_play and not each.aboard and len(reasons) < _MOST_REASONS:
            if reason := why_not(campaign, each, game):
                reasons.append(f"{each.name} {reason}.")
            elif not _is_fit(each, game):
                damage = condition(with_sheet(each, game), game)
                reasons.append(f"{each.name} is too badly damaged: {damage}.")
    return " ".join([f"No one on {ROSTERS[side]} is free and fit for that game.", *reasons])


class Mustering:
    """Gathers one fight's pieces, within a step."""

    def __init__(self, campaign: Campaign, game: str, side: int, absent: Sequence[str]) -> None:
        self.campaign, self.game, self.kit, self.side = campaign, game, kit_of(game), side
        self.absent = {campaign.find(each).id for each in absent}
        self.cast: dict[str, int] = {}
        self.guests: list[str] = []
        self.ships: list[list[Combatant]] = [[], []]  # by side: those that don't fight themselves
        self.ship_ids: list[list[int]] = [[], []]
        self.notes: list[str] = []
        self._conversions: dict[str, str] = {}  # a note for each ship that needed stats, by name

    def chosen(self, names: Sequence[str], roster: str, side: int) -> list[Combatant]:
        members = list({(m := self.campaign.find(name)).id: m for name in names}.values())
        for each in members:
            wrong = f"is on {ROSTERS[each.side]}" * (each.side != roster)
            if problem := wrong or why_not(self.campaign, each, self.game):
                raise VoidmindError(f"{each.name} {problem}, and so can't take part.")
        if not names:
            members = self._present(who_can(self.campaign, roster, self.game))
            ships = [each for each in members if each.kind == MemberKind.SHIP]
            if side == 1 and MemberKind.SHIP not in self.kit.fields:  # only one ship is boarded
                members = ships[:1] or members
        fielded = {one.id: one for each in members for one in self._fielded(each, side)}
        ranked = sorted(fielded.values(), key=lambda each: self.kit.fields.index(each.kind))
        for kind in self.kit.needs:
            for extra in [each for each in ranked if each.kind == kind][1:]:
                self._leave_out([extra.name], bool(names))
                ranked.remove(extra)
        return [self.piece(each) for each in ranked]

    def _present(self, members: Sequence[RosterMember]) -> list[RosterMember]:
        return [each for each in members if each.id not in self.absent]

    def _leave_out(self, names: Sequence[str], is_asked_for: bool) -> None:
        text = f"The game has no room on that side for {in_words(names)}."
        if is_asked_for:
            raise VoidmindError(text)
        self.notes.append(text)

    def fitted(self, pieces: list[Combatant], side: int, is_asked_for: bool) -> list[Combatant]:
        kept = list(pieces)
        ranked = sorted(kept, key=lambda each: self.kit.fields.index(each.kind))
        over = max(0, len(kept) - self.kit.room_for(ranked, side))
        if left := [each for each in ranked if each.name in self.cast][::-1][:over][::-1]:
            self._leave_out([each.name for each in left], is_asked_for)
        for each in left:
            del self.cast[each.name]
        notes = (self._conversions.get(each.name) for each in kept if each not in left)
        self.notes += filter(None, notes)
        return [each for each in kept if each not in left]

    def _fielded(self, member: RosterMember, side: int) -> list[RosterMember]:
        if member.kind in self.kit.fields:
            return [member]
        size = size_of(member)
        self.ships[side].append(
            Combatant(member.name, member.kind, {}, size=size, hull=member.hull)
        )
        self.ship_ids[side].append(member.id)
        if not any(each.kind == MemberKind.UNIT for each in self.campaign.aboard(member)):
            self.notes.append(f"{member.name} has no troops of her own, so she gets a stock force.")
            for unit in self.kit.ships_company(size, side):
                enlist(self.campaign, [replace(unit, game=self.game)], member.side, member.id)
        company = self._present(self.campaign.aboard(member))
        return [each for each in company if not why_not(self.campaign, each, self.game)]

    def _free(self, name: str) -> str:
        taken = [*self.cast, *self.guests]
        is_taken = name.casefold() in map(str.casefold, taken)
        return spare_name(name[: MAX_NAME - 3].rstrip(), [name, *taken]) if is_taken else name

    def piece(self, member: RosterMember) -> Combatant:
        is_new = self.game not in member.sheets
        member = self.campaign.put(with_sheet(member, self.game))
        piece = described(member, self.game)
        self.cast[name := self._free(member.name)] = member.id
        if is_new and member.kind == MemberKind.SHIP:
            self._conversions[name] = (
                f"{member.name} has no stats for this game, so she fights as "
                f"{with_article(piece.title)}."
            )
        return replace(piece, name=name, place={}, aboard=self._company(member, self.game))

    def with_lead(self, pieces: list[Combatant]) -> list[Combatant]:
        """The players' first ship brings her stats for any game that can fight out her part."""
        game, ships = self.kit.lead_game, [p for p in pieces if p.kind == MemberKind.SHIP]
        if not (game and ships):
            return pieces
        member = self.campaign.put(
            with_sheet(self.campaign.members[self.cast[ships[0].name]], game)
        )
        lead = replace(described(member, game), aboard=self._company(member, game))
        keys = lead.definitions | kit_of(game).alone(lead)
        return [replace(each, as_lead=keys) if each is ships[0] else each for each in pieces]

    def _company(self, ship: RosterMember, fought: str) -> tuple[Combatant, ...]:
        officers, troops, game = [], [], kit_of(fought).troops_game
        for each in self.campaign.aboard(ship):
            is_busy = each.id in self.absent or self.campaign.fight_of(each)
            goes = each.is_in_play and not is_busy
            if each.kind == MemberKind.OFFICER and goes:
                sheet = each.sheets.get(fought)
                officers.append(Combatant(each.name, each.kind, sheet.piece if sheet else {}))
            elif each.kind == MemberKind.UNIT and game in each.sheets:
                # One that can't fight is still counted, or the ship would get a stock force.
                fate = MemberStatus.READY if goes else MemberStatus.LOST
                troops.append(replace(described(each, game), fate=fate))
        troops.sort(key=lambda each: each.fate != MemberStatus.READY)
        most = kit_of(fought).most_officers, kit_of(game).room_for(troops, 0) if troops else 0
        spare = (*officers[most[0] or len(officers) :], *troops[most[1] :])
        if names := [each.name for each in spare if each.fate == MemberStatus.READY]:
            self._leave_out(names, is_asked_for=False)
        return (*officers[: most[0]], *(pooled(troops[: most[1]]) if troops else ()))

    def guest(self, part: Combatant) -> Combatant:
        self.guests.append(name := self._free(part.name))
        return replace(part, name=name)

    def players(
        self, pieces: list[Combatant], parts: list[Combatant], casting: Casting
    ) -> list[Combatant]:
        found = []
        for piece, part in casting.line_up(pieces, parts):
            if piece:
                found.append(casting.stands_in(piece, part) if part else piece)
            elif part:
                guest = self.guest(self.kit.making_room(part, len(pieces)))
                found.append(casting.stands_in(guest, part, is_itself=True))
        self.notes += joining(self.guests, "join the players for this fight alone")
        return found

    def enemies(
        self, pieces: list[Combatant], parts: list[Combatant], casting: Casting
    ) -> list[Combatant]:
        """The template's own join the roster, but for any who are on it and can return."""
        found, rest, new, back = [], list(pieces), list[str](), list[str]()
        for part in parts:
            is_one = part.kind in self.kit.needs
            if own := [p for p in rest if p.kind == part.kind and (is_one or p.name == part.name)]:
                rest.remove(own[0])
                found.append(casting.stands_in(own[0], part))
            elif part.fate != MemberStatus.READY:
                found.append(casting.stands_in(self.guest(part), part, is_itself=True))
            else:
                known = self._namesake(part)
                piece = self.piece(member := known or enlist(self.campaign, [part], ENEMY))
                if known:
                    back.append(f"{member.name} returns: {', '.join(piece.damage)}.")
                else:
                    new.append(member.name)
                found.append(casting.stands_in(piece, part, is_itself=not known))
        self.notes += joining(new, f"join {ROSTERS[ENEMY]}") + back
        return found + rest

    def _namesake(self, part: Combatant) -> RosterMember | None:
        for each in self._present(self.campaign.named(part.name)):
            is_it = (each.side, each.kind, each.aboard) == (ENEMY, part.kind, None)
            if is_it and not why_not(self.campaign, each, self.game):
                return each
        return None
