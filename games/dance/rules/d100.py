"""Percentile tests, plain and opposed. Each is one draw, whose outcomes are only what matters."""

from ....rules.core import Dice, compiled, opposed_test, roll_under
from ....rules.core.dice import faces_reaching
from .codes import Degrees

SIDES = 100
DEGREE = 10  # of margin
MAX_BENEFITS = 8  # twice what a ship can spend
MAX_LEAD = 10  # in a contest: a win, and nine degrees


@compiled
def passes(dice: Dice, why: int, target: int) -> bool:
    return roll_under(dice, why, SIDES, target, DEGREE, 1) == 1


@compiled
def graded(dice: Dice, why: int, target: int, every: int, best: int) -> int:
    """0 for a failure. Otherwise 1, and 1 more for `every` degrees, up to `best`."""
    return roll_under(dice, why, SIDES, target, DEGREE * every, best)


@compiled
def faces_with(target: int, degrees: int) -> int:
    """How many faces succeed by at least this many degrees."""
    return faces_reaching(SIDES, target, DEGREE, degrees + 1)


@compiled
def _degrees(face: int, target: int) -> int:
    """-1 for a failure."""
    return (target - face) // DEGREE if face <= target else -1


@compiled
def _wins(face: int, target: int, rival_face: int, rival_target: int) -> int:
    own, rival = _degrees(face, target), _degrees(rival_face, rival_target)
    if own < 0 or own != rival:
        return int(own > rival)
    return int(target > rival_target if target != rival_target else face < rival_face)


@compiled
def _benefits_for(degrees: int) -> int:
    return min(1 + degrees // 2, MAX_BENEFITS)


@compiled
def _by_own_degrees(face: int, target: int, rival_face: int, rival_target: int) -> int:
    won = _wins(face, target, rival_face, rival_target)
    return won * _benefits_for(_degrees(face, target))


@compiled
def _by_net_degrees(face: int, target: int, rival_face: int, rival_target: int) -> int:
    net = _degrees(face, target) - max(0, _degrees(rival_face, rival_target))
    return _wins(face, target, rival_face, rival_target) * _benefits_for(net)


@compiled
def pairs_winning(target: int, rival_target: int, benefits: int, counted: Degrees) -> int:
    """How many of the 10,000 pairs of faces win at least this many benefits."""
    if benefits == 0 or benefits > MAX_BENEFITS:
        return SIDES * SIDES if benefits == 0 else 0
    needed, pairs = 2 * (benefits - 1), 0
    for own in range(needed, (target - 1) // DEGREE + 1):
        faces = faces_with(target, own) - faces_with(target, own + 1)
        if needed > 0 and counted == Degrees.NET:
            pairs += faces * (SIDES - faces_with(rival_target, own - needed + 1))
        elif target > rival_target:
            pairs += faces * (SIDES - faces_with(rival_target, own + 1))
        else:
            pairs += faces * (SIDES - faces_with(rival_target, own))
            # With equal targets and degrees, the lower face wins.
            pairs += faces * (faces - 1) // 2 if target == rival_target else 0
    return pairs


@compiled
def _pairs_giving(target: int, rival_target: int, benefits: int, counted: Degrees) -> int:
    more = pairs_winning(target, rival_target, benefits + 1, counted)
    return pairs_winning(target, rival_target, benefits, counted) - more


@compiled
def _net_ways(target: int, rival_target: int, result: int) -> int:
    return _pairs_giving(target, rival_target, result, Degrees.NET)


@compiled
def _own_ways(target: int, rival_target: int, result: int) -> int:
    return _pairs_giving(target, rival_target, result, Degrees.OWN)


@compiled
def _win_ways(target: int, rival_target: int, result: int) -> int:
    wins = pairs_winning(target, rival_target, 1, Degrees.OWN)
    return wins if result else SIDES * SIDES - wins


_net_test = opposed_test(_by_net_degrees, SIDES, MAX_BENEFITS, _net_ways)
_own_test = opposed_test(_by_own_degrees, SIDES, MAX_BENEFITS, _own_ways)
wins_opposed = opposed_test(_wins, SIDES, 1, _win_ways)


@compiled
def benefits_won(dice: Dice, why: int, target: int, rival_target: int, counted: Degrees) -> int:
    """An opposed piloting test: 0 if it is lost."""
    if counted == Degrees.NET:
        return _net_test(dice, why, target, rival_target)
    return _own_test(dice, why, target, rival_target)


@compiled
def _lead_of(own: int, rival: int, tie: int) -> int:
    """From each side's degrees, and who wins if they are equal: 1, -1 or neither."""
    if own == rival:
        return tie if own >= 0 else 0
    lead = min(MAX_LEAD, 1 + abs(max(0, own) - max(0, rival)))
    return lead if own > rival else -lead


@compiled
def _by_lead(face: int, target: int, rival_face: int, rival_target: int) -> int:
    tie = _wins(face, target, rival_face, rival_target)
    tie -= _wins(rival_face, rival_target, face, target)
    return MAX_LEAD + _lead_of(_degrees(face, target), _degrees(rival_face, rival_target), tie)


@compiled
def _faces_at(target: int, degrees: int) -> int:
    return faces_with(target, degrees) - faces_with(target, degrees + 1)


@compiled
def _lead_ways(target: int, rival_target: int, result: int) -> int:
    lead, pairs = result - MAX_LEAD, 0
    tie = max(-1, min(1, target - rival_target))
    for own in range(-1, max(0, target) // DEGREE + 1):
        faces = _faces_at(target, own)
        for rival in range(-1, max(0, rival_target) // DEGREE + 1):
            if own == rival >= 0 and tie == 0:  # the lower face wins
                pairs += faces if lead == 0 else faces * (faces - 1) // 2 * (abs(lead) == 1)
            elif _lead_of(own, rival, tie) == lead:
                pairs += faces * _faces_at(rival_target, rival)
    return pairs


_contest = opposed_test(_by_lead, SIDES, 2 * MAX_LEAD, _lead_ways)


@compiled
def contest(dice: Dice, why: int, target: int, rival_target: int) -> int:
    """An opposed test that either side can win. Its lead is 1 more than the degrees that it is won
    by, below 0 if the rival wins, and 0 if neither does."""
    return _contest(dice, why, target, rival_target) - MAX_LEAD
