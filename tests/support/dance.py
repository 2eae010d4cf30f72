"""A void dance on a table, played one order at a time with given dice.

A d100 is given as its face, `[37]`, and an opposed test as both faces or as the benefits won.
Other dice are given as their total, without any bonus.
"""

from voidmind.games.dance.rules.codes import PER_SIDE, EventKind
from voidmind.games.dance.scenario.migrations import FORMER_RULINGS
from voidmind.scenarios import GivenDice, load

MISS = [100]
EVERY_ARC = ["fore", "port", "starboard", "aft"]
# So that a roll shows in the Hull as it is.
BARE = {"hull": 100, "shields": 0, "armour": 0, "turrets": 0}
# The dance alone, without the base game's further dice and choices. `FullTable` has them all.
PLAIN = {name: value for name, value in FORMER_RULINGS.items() if name != "volley_forfeit"}


def frigate(**keys):
    """Piloting 60, Speed 8, Detection 15, every skill 40, and two guns with a range of 6."""
    return {"class": "frigate"} | keys


def hulk(**keys):
    return frigate(**BARE | keys)


def gun(kind, mount="dorsal", **keys):
    return {"kind": kind, "mount": mount} | keys


def fight(
    *npc, allies=(), turn=(), rulings=None, objective=None, quarry=None, plain=True, own=(), **keys
):
    """Scenario data. Unless told otherwise, the frigate Lantern starts round 1 against Tithe.
    `own` has the scenario's lists of classes, weapons and so on."""
    first, *others = npc or [hulk()]
    return {
        "game": "dance",
        "objective": objective,
        "quarry": quarry,
        "surprise": keys.pop("surprise", None),
        "rulings": (PLAIN if plain else {}) | (rulings or {}),
        **dict(own),
        "players": [frigate(name="Lantern") | keys, *allies],
        "npc": [{"name": "Tithe"} | first, *others],
        "turn": None if turn is None else {"period": "combat"} | dict(turn),
    }


def engaged(distance="normal", target="Tithe", **turn):
    """A turn whose piloting is done, with every arc bearing."""
    return {"engaged": [{"target": target, "range": distance, "arcs": EVERY_ARC}]} | turn


def firing(weapon, *npc, distance="normal", **keys):
    """Lantern is about to fire its only weapon at Tithe."""
    return Table(*npc, weapons=[weapon], turn=engaged(distance), **keys)


class Table:
    """Takes what `fight` takes. `events` holds what the last order set off."""

    def __init__(self, *npc, **keys):
        self.scenario = load(fight(*npc, **keys))
        self.position, self.events = self.scenario.start(), []

    def do(self, action, *thrown):
        """Give an order, and play on to the next real choice using exactly these dice."""
        return self._run(lambda dice: self.position.play(action, dice), thrown)

    def fire(self, *thrown):
        return self.do("fire weapon1 npc1", *thrown)

    def settle(self, *thrown):
        return self._run(self.position.settle, thrown)

    def _run(self, step, thrown):
        dice = GivenDice(thrown)
        self.events = step(dice)
        assert dice.remaining == [], "these dice were never rolled"
        return self

    def end_round(self):
        """Everyone passes until the next round."""
        number = self.state.round_number
        while self.state.round_number == number and not self.position.is_over:
            self.do("pass")
        return self

    @property
    def state(self):
        return self.position.state

    @property
    def lantern(self):
        return self.state.ships[0]

    @property
    def tithe(self):
        return self.state.ships[PER_SIDE]

    @property
    def names(self):
        return self.position.narrator.names

    @property
    def actor(self):
        return self.names.ships[self.state.turn.actor]

    @property
    def period(self):
        return self.state.period.name.lower()

    def out(self, index=PER_SIDE):
        """The parts that don't work, destroyed or not."""
        return self.names.of_parts(index, self.state.ships[index].out)

    def destroyed(self, index=PER_SIDE):
        return self.names.of_parts(index, self.state.ships[index].destroyed)

    @property
    def legal(self):
        return {self.position.action_name(each) for each in self.position.legal_actions()}

    def offered(self, *kinds):
        return {name for name in self.legal if name.split()[0] in kinds}

    @property
    def result(self):
        """The ending, as a scenario file spells it, and the players' score."""
        if not self.position.is_over:
            return None
        return self.state.ending.name.lower().replace("_", "-"), self.position.score("players")

    def events_of(self, kind):
        return [event.values for event in self.events if event.kind == kind]

    def value(self, kind, place):
        """One value of the first such event."""
        return self.events_of(kind)[0][place]

    @property
    def piloting(self):
        """Both targets of each opposed test."""
        return [tuple(values[2:4]) for values in self.events_of(EventKind.PILOTED)]

    @property
    def to_hit(self):
        return self.value(EventKind.SHOT, 2)

    @property
    def story(self):
        return self.position.narrate(self.events)


class FullTable(Table):
    """Under the default rulings."""

    def __init__(self, *npc, **keys):
        super().__init__(*npc, plain=False, **keys)

    def odds(self, order):
        return self.position.narrator.odds(self.state, self.position.legal_action(order))
