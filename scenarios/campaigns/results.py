"""A fight's result coming back to its campaign, once."""

from bisect import bisect_left
from dataclasses import replace
from pathlib import Path
from random import Random

from ...rules.core import VoidmindError
from ...rules.text.wording import counted, in_words
from ..editing.forms import read_form
from ..files.spelling import matching
from ..game import Game
from ..links.parents import LinkState, digest
from ..links.play_outs import child_under_way
from ..schema.links import Link
from ..schema.model import MAX_STORY
from .campaign import Campaign
from .fights import open_fight
from .file import ENEMY, PLAYERS, CampaignFight, Chapter, FightResult, RosterMember
from .kit import Combatant, MemberKind, MemberStatus, kit_of
from .replacements import with_full_strength
from .roster import enlist, with_status
from .sheets import combatants, described, restated, with_hull
from .wording import condition, fate_of, outcome

_OUTCOMES = {1: "won", 0.5: "drawn", 0: "lost", None: "broken off"}


class _Reckoning:
    """Brings the rosters up to date with one game, within a step."""

    def __init__(self, campaign: Campaign, fight: CampaignFight, game: Game) -> None:
        self.campaign, self.fight, self.game = campaign, fight, game
        self.kinds = {name: campaign.members[each].kind for name, each in fight.cast.items()}
        self.score = game.position.score(fight.side) if game.position.is_over else None
        first = combatants(game.opening, self.kinds)
        self.seen_at_first = {each.name for each in first if each.is_seen}
        self.lines: dict[str, list[str]] = {PLAYERS: [], ENEMY: [], "secrets": []}

    def settle(self) -> None:
        pieces = combatants(self.game.now(), self.kinds)
        for piece in sorted(pieces, key=lambda each: list(MemberKind).index(each.kind)):
            if piece.name not in self.fight.guests:
                self._settle(piece)
            elif piece.side == self.fight.side and piece.fate != MemberStatus.READY:
                self.lines[PLAYERS].append(f"{piece.name}: {fate_of(piece.kind, piece.fate)}.")
        for name in sorted(self.fight.cast.keys() - {each.name for each in pieces}):
            self.lines["secrets"].append(f"{name}: taken out of the fight, and so unchanged.")
        has_fallen = self.score is not None and self.game.position.score(0) == 1
        if self.fight.boarded and has_fallen:
            ship = self.campaign.members[self.fight.boarded]
            with_status(self.campaign, ship, MemberStatus.CAPTURED)
            self.lines[ship.side].insert(0, f"{ship.name}: captured.")

    def _settle(self, piece: Combatant) -> None:
        campaign, side = self.campaign, PLAYERS if piece.side == self.fight.side else ENEMY
        if piece.name not in self.fight.cast:  # the GM has added it since
            self._tell(enlist(campaign, [piece], side), piece)
            return
        member, fate = campaign.members[self.fight.cast[piece.name]], piece.fate
        if lead := self._as_lead(piece):
            member = restated(member, lead)
            piece = replace(piece, aboard=lead.aboard)
        if piece.is_hulk and self.score in (0, 1):
            is_winner = (self.score == 1) == (side == PLAYERS)
            member = with_hull(member, 1 / piece.full_hull)
            fate = MemberStatus.READY if is_winner else MemberStatus.CAPTURED
        elif fate != MemberStatus.LOST and member.kind != MemberKind.OFFICER:
            is_blank = fate == MemberStatus.CAPTURED and (
                piece.hull == 0 or piece.kind != MemberKind.SHIP
            )
            now = self._before_capture(piece) if is_blank else piece
            member = restated(with_full_strength(member), now, kit_of(self.fight.game).mends_hull)
        if fate == MemberStatus.FLED and side == PLAYERS:
            fate = MemberStatus.READY
        member = campaign.put(member.but(repaired=False))
        self._tell(member.but(status=fate), piece)
        for each in piece.aboard:
            self._settle_aboard(member, each)
        company = campaign.aboard(member)
        with_status(campaign, member, fate)
        ashore = (campaign.members[each.id] for each in company)
        if names := in_words(each.name for each in ashore if not each.aboard):
            line = f"Without a ship now: {names}."[:MAX_STORY]
            self.lines[PLAYERS if side == PLAYERS else "secrets"].append(line)

    def _as_lead(self, piece: Combatant) -> Combatant | None:
        """The ship as another game has left her, in which a part of this one was fought out."""
        if not piece.as_lead:
            return None
        kit = kit_of(game := kit_of(self.fight.game).lead_game)
        data = {"game": game} | kit.set_up(Random(0), None) | piece.as_lead
        return next(each for each in combatants(read_form(data)) if each.is_lead)

    def _settle_aboard(self, host: RosterMember, piece: Combatant) -> None:
        campaign, ship = self.campaign, host.id if host.kind == MemberKind.SHIP else None
        company = [each for each in campaign.aboard(host) if each.kind == piece.kind]
        if found := matching(piece.name, [each.name for each in company]):
            before = member = company[found[0]]
            if piece.fate != MemberStatus.READY:
                member = member.but(status=piece.fate)
            elif piece.kind == MemberKind.UNIT:
                member = restated(member, piece)
            if member == before:
                return
            member = campaign.put(member.but(repaired=False))
        else:
            member = enlist(campaign, [piece], host.side, ship)
        self._tell(member, replace(piece, is_seen=False))

    def _before_capture(self, piece: Combatant) -> Combatant:
        """A game forgets the damage of what is captured, so it is looked up in the history."""

        def then(step: int) -> Combatant | None:
            entry = self.game.history[step]
            found = combatants(entry.scenario.at(entry.before), self.kinds)
            return next((each for each in found if each.name == piece.name), None)

        def is_taken(step: int) -> bool:
            return not (found := then(step)) or found.fate == MemberStatus.CAPTURED

        step = bisect_left(range(len(self.game.history)), True, key=is_taken)
        member = self.campaign.members[self.fight.cast[piece.name]]
        return (step and then(step - 1)) or described(member, self.fight.game)

    def _tell(self, member: RosterMember, piece: Combatant) -> None:
        is_gone = member.status in (MemberStatus.LOST, MemberStatus.FALLEN)
        fate = fate_of(member.kind, member.status)
        fate = "left a hulk, and towed home" if piece.is_hulk and not fate else fate
        fate = fate or "left the fight" * (piece.fate == MemberStatus.FLED)
        has_damage = not is_gone and member.kind != MemberKind.OFFICER
        damage = condition(member, piece.game) if has_damage else ""
        # Every enemy ship's stock force has the same names.
        name = self.campaign.full_name(member) if member.side == ENEMY else member.name
        whole = f"{name}: {'; '.join(filter(None, [fate, damage]))}."[:MAX_STORY]
        if not (fate or damage):
            return
        if member.side == PLAYERS:
            self.lines[PLAYERS].append(whole)
            return
        if piece.is_seen:
            usual = "survived" if piece.is_fit else "left disabled"
            self.lines[ENEMY].append(f"{member.name}: {fate or usual}.")
        elif piece.name in self.seen_at_first and not member.aboard:
            self.lines[ENEMY].append(f"{member.name}: slipped out of sight.")
        if damage or not piece.is_seen:
            self.lines["secrets"].append(whole)


def _awaits(campaign: Campaign, chapter: Chapter) -> bool:
    return any(each.id == chapter.id and not fight.result for each, fight in campaign.fights())


def _accept(campaign: Campaign, chapter: Chapter, fight: CampaignFight, game: Game) -> list[str]:
    if game.opening.game != fight.game:
        raise VoidmindError(f"That isn't the game of fight {fight.number}.")
    with campaign.step() as told:
        later = 0
        if fight.result:  # later steps may rest on it, so they go too
            later = campaign.rewind(lambda: _awaits(campaign, chapter)) - 1
            if not _awaits(campaign, chapter):
                raise VoidmindError(f"The result of fight {fight.number} can no longer be undone.")
        (reckoning := _Reckoning(campaign, fight, game)).settle()
        now, how = game.now(), _OUTCOMES[reckoning.score]
        result = FightResult.model_validate(
            {"outcome": how, "digest": digest(now)} | reckoning.lines
        )
        fight = fight.model_copy(update={"result": result, "position": now.as_data(resolved=True)})
        campaign.story[chapter.id] = chapter.model_copy(update={"fight": fight})
        told += [
            f"The result of fight {fight.number} came back to {campaign.name}.",
            outcome(fight),
        ]
    dropped = (
        f"It replaces the first result and {counted(later, 'later step')}. "
        "One undo in the campaign brings them back."
    )
    return told + result.players + result.enemy + [dropped] * (later > 0)


def bring_back(campaign: Campaign, number: int | None = None, break_off: bool = False) -> list[str]:
    """A fight's result, from its saved game. What is said is fit for the players to hear."""
    chapter, fight = open_fight(campaign, number)
    path = campaign.saved_game(fight)
    if not path.is_file():
        advice = "Its result is kept." if fight.result else "Put it back, or cancel the fight."
        raise VoidmindError(f"{path}: the saved game of fight {fight.number} is gone. {advice}")
    game = Game.load(path)
    if not game.link or game.link.id != fight.link:
        raise VoidmindError(f"{path}: now holds another game than fight {fight.number}.")
    if fight.result and fight.result.digest == digest(game.now()):
        return [f"The result of fight {fight.number} has come back already. Nothing has changed."]
    if fight.result:
        raise VoidmindError(
            f"Fight {fight.number} already has another result. Undo the campaign to before it came "
            "back, and this one can take its place."
        )
    if not (game.position.is_over or break_off):
        if (child := child_under_way(game)) and child.link and child.file:
            raise VoidmindError(
                f"Fight {fight.number} is waiting for {child.link.what}. Play {child.file.path} "
                "and carry its result back, or end the fight without it with --break-off."
            )
        raise VoidmindError(
            f"Fight {fight.number} isn't over. Play on, or end it as it stands with --break-off."
        )
    return _accept(campaign, chapter, fight, game)


class ParentCampaign:
    """A campaign as a linked game sees it."""

    def __init__(self, path: Path) -> None:
        self._campaign = Campaign.load(path)
        self.name = self._campaign.name

    def _fight(self, link: Link) -> tuple[Chapter, CampaignFight] | None:
        return next((each for each in self._campaign.fights() if each[1].link == link.id), None)

    def state(self, link: Link, result: str) -> LinkState:
        if found := self._fight(link):
            if not (taken := found[1].result):
                return LinkState.WAITING
            return LinkState.RETURNED if taken.digest == result else LinkState.DIFFERS
        undone = (each.fight for step in self._campaign.content.undone for each in step.story)
        is_undone = any(each and each.link == link.id for each in undone)
        return LinkState.UNDONE if is_undone else LinkState.UNLINKED

    def accept(self, link: Link, child: Game) -> list[str]:
        found = self._fight(link)
        assert found
        return _accept(self._campaign, *found, child)[1:]  # its caller says where it has gone
