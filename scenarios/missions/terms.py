"""Finding what the words of a mission stand for, in one game and one fight."""

from collections.abc import Sequence
from typing import Any

from ...rules.missions.codes import MAX_DISTANCE, MAX_PIECES, MAX_ZONES
from ...rules.missions.records import Mission, Zone
from ...rules.missions.vocabulary import Lineup, Vocabulary
from ...rules.text.wording import in_words, possessive, with_article
from ..files.documents import FieldError, Place
from ..files.spelling import loose_key, matching
from ..schema.model import Model
from ..schema.naming import find_name, require_distinct
from ..schema.quantities import Measure, measure
from .schema import ZoneFile

EVERYONE = "everyone"
ANY_RANGE = -1


def only_key(file: Model, keys: Sequence[str], place: Place) -> tuple[str, Any]:
    """Which one of these keys is given, and its value."""
    given = [key for key in keys if getattr(file, key) is not None]
    if not given:
        wanted = f"one of: {', '.join(keys)}" if keys[1:] else repr(keys[0])
        raise FieldError(place, f"needs {wanted}.")
    if given[1:]:
        raise FieldError(
            (*place, given[1]), f"can't stand beside '{given[0]}'. Give it an entry of its own."
        )
    return given[0], getattr(file, given[0])


def refuse_keys(file: Model, place: Place, reason: str, *keys: str) -> None:
    for key in keys:
        field = type(file).model_fields[key]
        if getattr(file, key) != field.default:
            raise FieldError((*place, field.alias or key), reason)


class Terms:
    """It adds each zone to the mission when that is first named."""

    def __init__(
        self,
        words: Vocabulary,
        lineup: Lineup,
        sides: tuple[str, str],
        drawn: Sequence[ZoneFile],
        mission: Mission,
    ) -> None:
        self.words, self.lineup, self.sides, self.mission = words, lineup, sides, mission
        self.everyone = lineup.actors(0) | lineup.actors(1)
        self.zone_names: list[str] = []
        self._places = dict(lineup.places)
        require_distinct((("zones", n), each.name) for n, each in enumerate(drawn))
        for number, zone in enumerate(drawn):
            self._places[zone.name] = self._circle(zone, ("zones", number))
            self.zone(zone.name, ("zones", number))

    def _circle(self, zone: ZoneFile, place: Place) -> Zone:
        size, scale = self.lineup.size, self.words.scale
        if size is None:
            own = f" Its places are {in_words(self._places)}." * bool(self._places)
            raise FieldError(place, f"can't be drawn, since this game has no measured table.{own}")
        if matching(zone.name, list(self.lineup.places)):
            raise FieldError((*place, "name"), "is a place here already. Give it another name.")
        x, y, radius = (round(each * scale) for each in (*zone.at, zone.radius))
        if x > size[0] or y > size[1]:
            limits = f"{size[0] / scale:g} by {size[1] / scale:g}"
            raise FieldError((*place, "at"), f"is off the table, which is {limits}.")
        if radius == 0:
            raise FieldError((*place, "radius"), "must be more than 0.")
        return Zone(x=x, y=y, radius=min(radius, MAX_DISTANCE))

    def side(self, name: str, place: Place) -> int:
        return find_name(name, self.sides, place, "a side here")

    def pieces(self, names: Sequence[str], place: Place, side: int | None = None) -> int:
        """A side's name stands for all its pieces. Given a side, they must all be on it."""
        if not names:
            raise FieldError(place, "names nobody.")
        lineup, aliases, found = self.lineup, list(self.lineup.aliases), 0
        for number, name in enumerate(names):
            here = (*place, number)
            if not matching(name, lineup.names) and matching(name, self.sides):
                named = lineup.actors(self.side(name, here))
            elif not matching(name, lineup.names) and loose_key(name) in (EVERYONE, "all"):
                named = self.everyone if side is None else lineup.actors(side)
            elif not matching(name, lineup.names) and matching(name, aliases):
                named = 1 << lineup.aliases[aliases[matching(name, aliases)[0]]]
            elif not matching(name, lineup.names) and loose_key(name) in lineup.ambiguous:
                raise FieldError(here, self._ambiguity(name, side))
            else:
                what = f"{with_article(self.words.piece)} or a side here"
                named = 1 << find_name(
                    name, [*lineup.names, *self.sides], here, what, MAX_PIECES + 2
                )
            if side is not None and named & ~lineup.of_side(side):
                own = f"{possessive(self.words.sides[side])} {self.words.piece}s"
                raise FieldError(here, f"{name!r} is on the wrong side. Name one of {own}.")
            found |= named
        return found

    def _ambiguity(self, name: str, side: int | None) -> str:
        meant = " or ".join(
            self.lineup.names[each] for each in self.lineup.ambiguous[loose_key(name)]
        )
        example = f"{self.sides[side or 0]} {name}"
        return f"{name!r} could be {meant}. Put its side first, as in {example!r}."

    def actors(self, names: Sequence[str], place: Place, side: int | None = None) -> int:
        """As `pieces`, where those that are carried won't do."""
        found = self.pieces(names, place, side)
        for number, advice in self.lineup.carried.items():
            if found >> number & 1:
                name = self.lineup.names[number]
                raise FieldError(place, f"{name!r} can't be named here. {advice}")
        return found

    def one_side(self, names: Sequence[str], place: Place) -> tuple[int, int]:
        """Pieces that must all be on one side, and that side."""
        first = self.pieces(names[:1], place)
        side = int(first & self.lineup.of_side(0) == 0)
        if first & self.lineup.of_side(1 - side):
            raise FieldError(place, "must all be on one side. Give each side an entry of its own.")
        return self.actors(names, place, side), side

    def zone(self, name: str | None, place: Place) -> int:
        """Its number in the mission, or 0 for none."""
        if name is None:
            return 0
        if not self._places:
            how = "Draw one under 'zones'." if self.lineup.size else "This game has no places."
            raise FieldError(place, f"{name!r} isn't a place here. {how}")
        known = list(self._places)
        bare = [each.removeprefix("the ").removeprefix("The ") for each in known]
        names = known if matching(name, known) else bare
        try:
            name = known[find_name(name, names, place, "a place here")]
        except FieldError as error:
            how = " Or draw it under 'zones'." * bool(self.lineup.size)
            raise FieldError(place, f"{error}{how}") from None
        if name not in self.zone_names:
            if len(self.zone_names) == MAX_ZONES:
                raise FieldError(place, f"is one place too many. A fight can name {MAX_ZONES}.")
            self.mission.zones[len(self.zone_names)] = self._places[name]
            self.zone_names.append(name)
            self.mission.zone_count = len(self.zone_names)
        return self.zone_names.index(name) + 1

    def distance(self, text: str | None, place: Place) -> int:
        words = self.words
        if text is None:
            return ANY_RANGE
        if words.bands:
            bands = list(words.bands)
            name = text.lower().removesuffix(" range")
            return words.bands[bands[find_name(name, bands, place, "a range here")]]
        if not words.unit:
            raise FieldError(place, "can't apply, since this game has no ranges.")
        try:
            length = measure(0, MAX_DISTANCE // words.scale, Measure[words.unit]).read(text)
        except ValueError as error:
            raise FieldError(place, str(error)) from None
        return round(length * words.scale)

    def round_number(self, number: int | None, place: Place) -> int:
        if number and number > self.lineup.last_round:
            raise FieldError(
                place,
                f"is past the last round, which is {self.lineup.last_round}. Make the fight "
                "longer under 'rulings'.",
            )
        return number or 0
