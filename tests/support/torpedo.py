"""A torpedo run on a table, played one order at a time with given dice."""

from voidmind.games.torpedo.rules.codes import CM, FLEET, Critical
from voidmind.games.torpedo.scenario.migrations import FORMER_RULINGS
from voidmind.rules.core.action_space import slug
from voidmind.rules.core.rolling import NeedRoll
from voidmind.scenarios import GivenDice, load

PASS, FAIL = 8, 9  # totals of 2d6, against the usual Leadership
# The heading at which a ship shows each aspect to something lower down the table.
SHOWING = {"closing": 180, "abeam": 90, "away": 0}
UNARMED = {"guns": [], "torpedoes": 0}
# So that a test of one rule needn't play through all the others.
PLAIN_CRUISER = {"name": "cruiser", "turrets": 3, "guns": ["port battery 6", "starboard battery 6"]}


def ship(kind="cruiser", x=90, y=60, heading=0, **keys):
    return {"class": kind, "at": [x, y], "heading": heading} | keys


def mark(kind="cruiser", x=90, y=60, aspect="abeam", **keys):
    """A target with no shields or turrets, unless it is given some."""
    bare = {"name": "Mark", "shields": 0, "turrets": 0, "heading": SHOWING[aspect]}
    return ship(kind, x, y) | bare | keys


def gunship(*guns, x=90, y=40, **keys):
    """A cruiser 20 cm short of the mark, and pointing at it."""
    return ship("cruiser", x, y, **{"name": "Vigil", "guns": list(guns), "torpedoes": 0} | keys)


def marker(strength=6, x=90, y=40, heading=0, side="blue", **keys):
    """Likewise, a salvo."""
    return {"side": side, "strength": strength, "at": [x, y], "heading": heading} | keys


def fight(blue=(), red=(), markers=(), rulings=None, tenders=True, more=None, **turn):
    """Scenario data, in Blue's turn. Each fleet ends with an unarmed tender in its own corner,
    which keeps the fight going and stops play at each movement phase. The base game's
    optional rules are off, and cruisers have no lances, unless `more` replaces those keys."""
    blue_tender = [ship("frigate", 2, 2, 90, name="Blue tender", **UNARMED)]
    red_tender = [ship("frigate", 178, 118, 270, name="Red tender", **UNARMED)]
    return {
        "game": "torpedo",
        "rulings": FORMER_RULINGS | (rulings or {}),
        "classes": [PLAIN_CRUISER],
        "blue": [*blue, *blue_tender * tenders],
        "red": [*red, *red_tender * tenders],
        "markers": list(markers),
        "turn": {"side": "blue"} | turn,
    } | (more or {})


class Table:
    """Takes what `fight` takes. Play stops at a real choice, or at a roll with no dice given.

    `events` holds what the last order set off, and `rolls` what it threw.
    """

    def __init__(self, *parts, **keys):
        self.scenario = load(fight(*parts, **keys))
        self.position = self.scenario.start()
        self.roll()

    def do(self, action, *thrown):
        return self._run(self.position.apply(action).events, thrown)

    def roll(self, *thrown):
        return self._run([], thrown)

    def _run(self, events, thrown):
        dice, position = GivenDice(thrown), self.position
        self.events, self.rolls, self.wanted = events, [], None
        while not position.is_over:
            if position.is_chance:
                try:
                    step = position.roll(dice)
                except NeedRoll as need:
                    self.wanted = _pool(need.roll)
                    break
                self.rolls += map(_pool, step.rolls)
            elif len(legal := position.legal_actions()) == 1:
                step = position.apply(legal[0])
            else:
                break
            self.events += step.events
        assert dice.remaining == [], f"never rolled, at {self.step} {self.wanted}"
        return self

    def unbraced(self, *thrown):
        """Turn down the chance to brace, if there is one."""
        return self.do("pass", *thrown) if self.step == "brace" else self.roll(*thrown)

    def finish_turn(self):
        """The side moves as little as it may and holds its fire, up to the next roll or turn."""
        side = self.state.side
        while self.state.side == side and self.legal:
            self.do("move least" if self.step == "helm" else "pass")
        return self

    @property
    def state(self):
        return self.position.state

    def blue(self, number=1):
        return self.state.ships[number - 1]

    def red(self, number=1):
        return self.state.ships[FLEET + number - 1]

    @property
    def markers(self):
        """Each as its strength, x, y and heading."""
        flying = self.state.markers[: self.state.marker_count]
        return [(each.strength, *place(each)) for each in flying]

    @property
    def waves(self):
        """Each as its strength and escorts."""
        return [(each.strength, each.escorts) for each in self.state.waves[: self.state.wave_count]]

    def odds(self, action):
        return self.position.narrator.odds(self.state, self.position.legal_action(action))

    @property
    def legal(self):
        return {self.position.action_name(each) for each in self.position.legal_actions()}

    def offered(self, kind):
        """The rest of the name of each legal action of one kind."""
        return {name.partition(" ")[2] for name in self.legal if name.split()[0] == kind}

    @property
    def step(self):
        return slug(self.state.task.step)

    @property
    def due(self):
        """The roll that play stopped at: its step, its dice and what each needs (0 for a sum)."""
        return self.wanted and (self.step, *self.wanted)

    @property
    def target(self):
        return self.position.narrator.names[self.state.task.target]

    @property
    def story(self):
        return self.position.narrate(self.events)


def in_full(blue=(), red=(), markers=(), rulings=None, waves=(), blasts=(), more=None, **turn):
    """A table under the default rules, with the stock classes."""
    keys = {"rulings": rulings, "classes": [], "waves": list(waves)}
    keys |= {"blast_markers": [{"at": list(at)} for at in blasts]}
    return Table(blue, red, markers, more=keys | (more or {}), **turn)


def wave(craft="bombers", strength=2, x=90, y=45, side="blue", **keys):
    """In reach of the mark."""
    return {"side": side, "craft": craft, "strength": strength, "at": [x, y]} | keys


def _pool(roll):
    return roll.count, roll.target


def place(thing):
    return thing.pose.x / CM, thing.pose.y / CM, thing.pose.heading


def fate(of):
    return slug(of.fate)


def criticals(of):
    return [slug(Critical(n)) for n, count in enumerate(of.criticals) for _ in range(count)]


def salvo_at(*red, rulings=None, blue=(), **keys):
    """Blue's ordnance phase, with one salvo, played up to its first choice or roll."""
    return Table(blue, red, [marker(**keys)], rulings, phase="ordnance")


def shot_at(target, *guns, rulings=None, **keys):
    """Blue's shooting phase, with one gunship."""
    return Table([gunship(*guns, **keys)], [target], rulings=rulings, phase="shooting")


def suffering(step, amount, *red, rulings=None, blue=(), **turn):
    """A step of harm is due to the mark, in Blue's shooting phase."""
    pending = {"step": step, "target": "Mark", "amount": amount}
    return Table(blue, red, rulings=rulings, phase="shooting", pending=pending, **turn)
