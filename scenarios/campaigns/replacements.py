"""Bringing a fleet back up to the strength that it had before its losses."""

from dataclasses import replace

from .file import RosterMember
from .kit import MemberKind, kit_of
from .sheets import checked, described, pooled, sheet_of


def with_full_strength(member: RosterMember) -> RosterMember:
    """Before a result comes back. Any losses that it is still owed count towards that strength."""
    if member.kind != MemberKind.FLEET:
        return member
    return member.but(full_strength=with_replacements(member).sheets)


def with_replacements(member: RosterMember) -> RosterMember:
    sheets, earlier = dict(member.sheets), member.but(sheets=member.full_strength)
    for game in member.full_strength.keys() & sheets.keys():
        now, full = pooled([described(member, game), described(earlier, game)])
        data = kit_of(game).replenished(now, full)
        if data != now.data:
            sheets[game] = sheet_of(checked(replace(now, data=data)))
    return member.but(sheets=sheets)
