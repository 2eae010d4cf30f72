"""A mission's events and rolls in words, and how it stands."""

from collections.abc import Iterator
from dataclasses import replace

from ..core import Event, EventCost, Roll
from ..core.events import MissionEvent
from ..text.wording import counted, counted_dice, possessive
from .codes import TEST_ROLL, GoalKind, GoalState, RuleEffect
from .facts import awaited, has_bit
from .goals import all_points, count_pieces, holds_zone, points_of
from .moments import FIRST_RULE
from .records import Goal, MissionState, Situation
from .sentences import Sentences, capitalised


class MissionText(Sentences):
    def _worth(self, goal: Goal) -> str:
        return counted(goal.points, "point")

    def _struck(self, rule: int, piece: int) -> str:
        if self.mission.rules[rule].is_of_side:
            return self.words.sides[self.lineup.sides[piece]]
        return self.lineup.names[piece]

    def verdict(self, goal: Goal, is_met: bool) -> str:
        owner = capitalised(possessive(self.words.sides[goal.side]))
        return f"{owner} goal to {self.goal(goal)} {'is met' if is_met else 'has failed'}"

    def tell(self, event: Event) -> str:
        a, b, c, d, _ = event.values
        mission, names = self.mission, self.lineup.names
        match event.kind:
            case MissionEvent.GOAL_SETTLED:
                goal, is_met = mission.goals[a], b == GoalState.MET
                gain = f"{self._worth(goal)} to {self.words.sides[goal.side ^ (not is_met)]}"
                return f"{self.verdict(goal, is_met)}{' by forfeit' * c}: {gain}."
            case MissionEvent.ZONE_HELD:
                goal = mission.goals[a]
                held = (
                    f"{capitalised(self.zone(goal.zone))} is held by {self.words.sides[goal.side]}"
                )
                return f"{held}: {b} of {counted(goal.needed, 'round')}."
            case MissionEvent.SCORED:
                return self._outcome(a, b)
            case MissionEvent.ARRIVAL_ROLLED:
                arrival = mission.arrivals[a]
                verdict = "" if b >= arrival.needed else ": not yet"
                return f"The roll for {self.all_of(arrival.pieces)} to arrive is {b}{verdict}."
            case MissionEvent.ARRIVED:
                return f"Reinforcements arrive: {self.all_of(mission.arrivals[a].pieces)}."
            case MissionEvent.RULE_TESTED:
                verdict = "" if c >= mission.rules[a].needed else ", and nothing happens"
                return f"{self.rule_names[a]}: the roll for {self._struck(a, b)} is {c}{verdict}."
            case MissionEvent.RULE_STRUCK if mission.rules[a].effect == RuleEffect.DAMAGE:
                return f"{self.rule_names[a]}: {self.words.damage.format(c)} to {names[b]}."
            case MissionEvent.RULE_STRUCK:
                return self._stat_change(a, b, c, d)
            case _:
                return (
                    f"{self.rule_names[a]}: {names[b]} re-rolls{f' {counted_dice(c)}' * (c > 1)}."
                )

    def _stat_change(self, number: int, piece: int, change: int, total: int) -> str:
        """A rule that changes nothing is passed over, unless its roll has just been told."""
        rule, title = self.mission.rules[number].copy(), self.rule_names[number]
        who = self._struck(number, piece)
        if not change:
            return f"{title} changes nothing for {who}." * bool(rule.needed)
        rule.amount = change
        return f"{title}: {who} {self.effect(rule)} (now {total})."

    def tell_to(self, event: Event, viewer: int | None) -> str:
        """A side doesn't hear of its enemy's rolls to arrive."""
        if viewer is None or event.kind != MissionEvent.ARRIVAL_ROLLED:
            return self.tell(event)
        is_own = self.mission.arrivals[event.values[0]].pieces & self.mission.sides[viewer]
        return self.tell(event) if is_own else ""

    def _outcome(self, first: int, second: int) -> str:
        if first == second:
            return f"The mission is drawn, at {counted(first, 'point')} each."
        most, least = max(first, second), min(first, second)
        winner = self.words.sides[second > first]
        return f"The mission goes to {winner}, by {counted(most, 'point')} to {least}."

    def outcome(self, progress: MissionState) -> str:
        return self._outcome(*(points_of(self.mission, progress, side) for side in (0, 1)))

    def name_roll(self, progress: MissionState, roll: Roll) -> str:
        if progress.item < FIRST_RULE:
            arrival = self.mission.arrivals[progress.item - 1]
            return f"{arrival.needed}+ for {self.all_of(arrival.pieces)} to arrive"
        number = progress.item - FIRST_RULE
        name = self._struck(number, progress.piece)
        rule, title = self.mission.rules[number], self.rule_names[number]
        if roll.why == TEST_ROLL:
            return f"{rule.needed}+ for {title} to affect {name}"
        return f"damage from {title} to {name}" + " (the dice alone)" * bool(rule.amount)

    def event_costs(self, event: Event, side: int) -> list[EventCost]:
        if event.kind != MissionEvent.GOAL_SETTLED:
            return []
        goal, is_met = self.mission.goals[event.values[0]], event.values[1] == GoalState.MET
        phrases = {
            (True, True): "{}",
            (True, False): "fail to {}",
            (False, True): "let the enemy {}",
            (False, False): "foil the enemy's goal to {}",
        }
        weight = goal.points / all_points(self.mission)
        text = phrases[goal.side == side, is_met].format(self.goal(goal))
        return [EventCost(text, weight if (goal.side == side) == is_met else -weight)]

    def goal_lines(self, progress: MissionState, situation: Situation) -> Iterator[tuple[int, str]]:
        """Each goal's side, and the goal with its points and how it stands."""
        for number, goal in enumerate(self.mission.goals[: self.mission.goal_count]):
            state = {GoalState.MET: "met", GoalState.FAILED: "failed"}.get(progress.goals[number])
            headway = state or self._headway(goal, progress.rounds_held[number], situation)
            facts = ", ".join(filter(None, (self._worth(goal), headway)))
            yield goal.side, f"{self.goal(goal)} ({facts})"

    def _headway(self, goal: Goal, rounds_held: int, situation: Situation) -> str:
        if goal.kind == GoalKind.HOLD:
            now = "held now" if holds_zone(self.mission, goal, situation) else "not held"
            return f"{rounds_held} so far, {now}" if goal.needed else now
        met, hopes = count_pieces(goal, situation)
        if len(self.listed(goal.pieces)) < 2:
            return ""
        return f"{met + hopes} left" if goal.kind == GoalKind.PROTECT else f"{met} so far"

    def standing(
        self, progress: MissionState, situation: Situation, viewer: int | None
    ) -> dict[str, list[str]]:
        """Lines under their labels. A side isn't shown its enemy's arrivals or doctrine."""
        mission, goals = self.mission, list(self.goal_lines(progress, situation))
        arrivals = enumerate(mission.arrivals[: mission.arrival_count])
        coming = [(n, each) for n, each in arrivals if not has_bit(progress.arrived, n)]
        shown = (0, 1) if viewer is None else (viewer,)
        known = sum(mission.sides[side] for side in shown)
        found = {
            self.goals_label(side): [text for own, text in goals if own == side] for side in (0, 1)
        } | {
            "Arrivals": [
                self.arrival(each) + " (which has happened)" * has_bit(progress.called, number)
                for number, each in coming
                if each.pieces & known
            ],
            "Doctrine": [each for side in shown for each in self.doctrine_of(side)],
            "House rules": list(
                self._without(awaited(mission, progress) & ~known)._rule_lines(progress)
            ),
        }
        return {label: lines for label, lines in found.items() if lines}

    def goals_label(self, side: int) -> str:
        return f"Goals of {self.words.sides[side]}"

    def _without(self, pieces: int) -> "MissionText":
        """As if they weren't in the fight, so that no house rule tells of them."""
        mission = self.mission.copy()
        for side in (0, 1):
            mission.sides[side] &= ~pieces
        for rule in mission.rules:
            is_moot = rule.against and not rule.against & ~pieces
            rule.pieces, rule.against = (
                0 if is_moot else rule.pieces & ~pieces,
                rule.against & ~pieces,
            )
        names = [name * (not has_bit(pieces, n)) for n, name in enumerate(self.lineup.names)]
        return replace(self, mission=mission, lineup=replace(self.lineup, names=names))

    def doctrine_of(self, side: int) -> list[str]:
        doctrines, own = self.mission.doctrines[: self.mission.doctrine_count], self.mission.sides
        return [self.doctrine(each) for each in doctrines if each.pieces & own[side]]

    def _rule_lines(self, progress: MissionState) -> Iterator[str]:
        for number, rule in enumerate(self.mission.rules[: self.mission.rule_count]):
            spent = " (used up)" * (0 < rule.most_uses <= progress.uses[number])
            if rule.pieces:
                yield f"{self.rule_names[number]}: {self.rule(rule)}{spent}"
