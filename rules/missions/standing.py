"""How a position's mission stands, in words."""

from ..core import Position


def standing(position: Position, viewer: int | None = None) -> dict[str, list[str]]:
    """Lines under their labels, or nothing in a fight without a mission or house rules."""
    if (text := position.narrator.mission) is None:
        return {}
    known = position if viewer is None else position.view(viewer)
    situation = position.rules.missions.situation(known.setup, known.state)
    return text.standing(position.state.progress, situation, viewer)


def goal_lines(position: Position) -> list[str]:
    """A line for each side that has goals."""
    found = standing(position).items()
    goals = {label: lines for label, lines in found if label.startswith("Goals")}
    return [f"{label}: {'; '.join(lines)}." for label, lines in goals.items()]
