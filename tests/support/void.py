"""A void fight on a table, played one order at a time with given dice."""

from voidmind.games.void.rules.codes import FIRST_ALLY, FIRST_NPC, PLAYER, EventKind
from voidmind.scenarios import GivenDice, load

# Totals of 2d10 that stay in their band, for a crew at +2, under modifiers of up to 2.
MISS, PARTIAL, FULL = 2, 10, 20
# So that a roll shows in the Hull as it is, with no modifier for size.
BARE = {"class": "frigate", "hull": 50, "shields": 0, "armour": 0, "turrets": 0}


def enemy(**keys):
    """A frigate dead ahead at artillery range, moving away: no modifier, and no gun that bears."""
    return {"class": "frigate", "range": "artillery", "aspect": "away"} | keys


def hulk(**keys):
    return enemy(**BARE | keys)


def gunship(**keys):
    """An enemy whose 1d10 prow macrobattery, its second weapon, bears."""
    return hulk(**{"aspect": "closing", "damage": "1d10"} | keys)


def fight(*npc, rulings=None, allies=(), turn=None, objective=None, quarry=None, **players):
    """Scenario data. Unless told otherwise the players have a cruiser with one prow gun. `defines`
    holds the scenario's own classes, weapons and special rules."""
    return players.pop("defines", {}) | {
        "game": "void",
        "objective": objective,
        "quarry": quarry,
        "rulings": rulings,
        "players": {"name": "Lantern", "class": "cruiser", "weapons": ["prow macrobattery"]}
        | players,
        "allies": list(allies),
        "npc": list(npc) or [hulk()],
        "turn": turn,
    }


class Table:
    """Takes what `fight` takes. `events` holds what the last order set off."""

    def __init__(self, *npc, **keys):
        self.scenario = load(fight(*npc, **keys))
        self.position, self.events = self.scenario.start(), []

    def do(self, action, *thrown):
        """Give an order, and play on to the next real choice using exactly these dice."""
        return self._run(lambda dice: self.position.play(action, dice), thrown)

    def settle(self, *thrown):
        return self._run(self.position.settle, thrown)

    def _run(self, step, thrown):
        dice = GivenDice(thrown)
        self.events = step(dice)
        assert dice.remaining == [], "these dice were never rolled"
        return self

    def pass_until(self, done):
        events = []
        while not (done() or self.position.is_over):
            events += self.do("pass").events
        self.events = events
        return self

    def to_npc_turn(self):
        return self.pass_until(lambda: self.state.round.actor >= FIRST_NPC and not self.pending)

    def end_round(self):
        """Everyone passes until the next round."""
        number = self.state.round_number
        return self.pass_until(lambda: self.state.round_number > number)

    @property
    def state(self):
        return self.position.state

    @property
    def command(self):
        return self.state.command

    @property
    def players(self):
        return self.state.ships[PLAYER]

    def ally(self, number=1):
        return self.state.ships[FIRST_ALLY + number - 1]

    def npc(self, number=1):
        return self.state.ships[FIRST_NPC + number - 1]

    def marks(self, number=1):
        """How far along its track an NPC ship is."""
        ship = self.npc(number)
        return ship.shields_down + ship.disarmed + ship.drifting + (ship.fate.name == "DESTROYED")

    @property
    def legal(self):
        return {self.position.action_name(each) for each in self.position.legal_actions()}

    def offered(self, *kinds):
        return {name for name in self.legal if name.split()[0] in kinds}

    @property
    def pending(self):
        """The step that waits to be settled, as a scenario file spells it."""
        count = self.state.task_count
        return self.state.tasks[count - 1].step.name.lower().replace("_", "-") if count else None

    @property
    def winner(self):
        if not self.position.is_over:
            return None
        return "players" if self.position.score("players") == 1 else "npc"

    def events_of(self, kind):
        return [event.values for event in self.events if event.kind == kind]

    @property
    def modifier(self):
        """What was added to the last move's dice."""
        return self.events_of(EventKind.MOVE_ROLLED)[0][3]

    @property
    def story(self):
        return self.position.narrate(self.events)
