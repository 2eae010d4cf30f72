"""Members and fights in words."""

from ...rules.text.wording import in_words
from ..plugins.register import game_entry
from .file import CampaignFight, RosterMember
from .kit import MemberKind, MemberStatus
from .sheets import described, each_described

OUTCOMES = {
    "won": "The players won.",
    "lost": "The players lost.",
    "drawn": "It was a draw.",
    "broken off": "It was broken off.",
}


def condition(member: RosterMember, game: str = "") -> str:
    """Its damage in one game's words. By default that is its first, with whatever else it has in
    the others, but for their own words for the same Hull."""
    if game or not member.sheets:
        return ", ".join(described(member, game).damage) if game else ""
    first, *rest = each_described(member)
    others = (
        f"{', '.join(each.damage[1:])} in {game_entry(each.game).title.lower()}"
        for each in rest
        if each.damage[1:]
    )
    return "; ".join([", ".join(first.damage), *others])


def joining(names: list[str], what: str) -> list[str]:
    """Such as "Razor and Tithe join the enemy's roster.", or nothing if there are none."""
    verb, _, rest = what.partition(" ")
    return [f"{in_words(names)} {verb}{'s' * (len(names) == 1)} {rest}."] if names else []


def outcome(fight: CampaignFight) -> str:
    return OUTCOMES[fight.result.outcome] if fight.result else "It is still being fought."


def fate_of(kind: MemberKind, status: MemberStatus) -> str:
    """Nothing, for one who is ready."""
    if status == MemberStatus.LOST:
        return "destroyed" if kind == MemberKind.SHIP else "wiped out"
    return "" if status == MemberStatus.READY else status.value
