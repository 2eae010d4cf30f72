"""A torpedo run as text: the table from Blue's edge, then each fleet and the markers."""

from collections.abc import Iterator
from string import ascii_uppercase

from ....envs.render.text import gauge, joined, listed, wrap
from ....rules.core import Position
from ....rules.core.action_space import slug
from ....rules.missions.codes import NOBODY
from ....rules.missions.facts import gap_to_zone
from ....rules.missions.secrets import unannounced
from ....rules.text.wording import counted, in_words, spoken, those_true
from ..rules.codes import (
    CM,
    FLEET,
    Craft,
    Critical,
    Edge,
    Fate,
    GunKind,
    MarkerProgress,
    Phase,
    ShipType,
)
from ..rules.endings import holds_the_field, is_in_the_field, victory_points
from ..rules.facts import VOCABULARY, is_hidden
from ..rules.records import Design, Pose, Setup, Ship, State
from ..rules.ships import end_of, first_of, is_among, is_crippled, is_on_the_table
from ..rules.squadrons import formation_of
from ..text import words
from ..text.narrator import TorpedoNarrator

COLUMNS = 90  # at most; a row spans twice what a column does, as letters are twice as tall
_ARROWS = "↑↗→↘↓↙←↖"
_FATES = {
    Fate.ABSENT: "yet to arrive",
    Fate.DESTROYED: "destroyed",
    Fate.LEFT: "has left the fight",
    Fate.CAPTURED: "captured",
}


def picture(position: Position, viewer: int | None = None) -> str:
    """Only an enemy that is yet to arrive is kept from a viewer."""
    narrator, setup, state = TorpedoNarrator.of(position), position.setup, position.state
    unknown = 0 if viewer is None else unannounced(position, viewer)
    fleets = [_fleet(narrator, state, side, unknown) for side in range(2)]
    sections = [
        heading_of(narrator, state),
        _table(setup, state),
        _places(narrator, setup),
        *fleets,
        _markers(state),
        _waves(narrator.names, state),
    ]
    return joined(filter(None, sections))


def heading_of(narrator: TorpedoNarrator, state: State) -> list[str]:
    setup = narrator.setup
    when = {Phase.ROLL_OFF: "the roll-off", Phase.OVER: "the fight is over"}.get(
        state.phase, f"{words.SIDE_NAMES[state.side]}'s {slug(state.phase)} phase"
    )
    scores = (
        f"{name} {words.points(victory_points(setup, state, side))}"
        + " (holding the field)" * holds_the_field(setup, state, side)
        for side, name in enumerate(words.SIDE_NAMES)
    )
    rule = (
        "the rulebook's torpedo rules"
        if setup.rulings.torpedo_rule
        else "the author's torpedo rules"
    )
    now = f"Round {state.round_number} of {setup.rulings.round_limit}, {when}, under {rule}."
    now += " No more special orders." * state.orders_over
    if not setup.mission.goal_count:
        return [now, f"Points as things stand: {', '.join(scores)}."]
    return [now, *[narrator.mission.outcome(state.progress)] * (state.phase == Phase.OVER)]


def named_edges(setup: Setup) -> dict[Edge, int]:
    """Those that goals name, each with the side of such a goal."""
    goals = setup.mission.goals[: setup.mission.goal_count]
    return {Edge(goal.edge): goal.side for goal in goals if goal.edge}


def _places(narrator: TorpedoNarrator, setup: Setup) -> list[str]:
    mission = setup.mission
    zones = zip(narrator.zone_names, mission.zones, strict=False)
    drawn = [
        f"{name}, within {words.length(zone.radius)} of {words.spot(Pose(x=zone.x, y=zone.y))}"
        for name, zone in zones
    ]
    edges = in_words(map(words.edge_name, named_edges(setup)))
    lines = [f"Colons mark {each}." for each in drawn] + [f"# marks {edges}."] * bool(edges)
    return [row for line in lines for row in wrap(line, "     ", "       ")]


def fate_of(ship: Ship) -> str:
    """Of one that isn't fighting."""
    way = f" by {words.edge_name(ship.left_by)}" if ship.left_by else ""
    return _FATES.get(ship.fate, "a blazing hulk" if ship.blazing else "a hulk") + way


def letter_of(index: int) -> str:
    """Capitals for Blue, and small letters for Red."""
    letter = ascii_uppercase[index % FLEET]
    return letter.lower() if index >= FLEET else letter


def _arrow(pose: Pose) -> str:
    return _ARROWS[round(pose.heading / 45) % len(_ARROWS)]


def _tokens(state: State) -> Iterator[tuple[Pose, str]]:
    for index, ship in enumerate(state.ships):
        if is_on_the_table(ship):
            yield (
                ship.pose,
                letter_of(index) + ("x" if ship.fate == Fate.HULK else _arrow(ship.pose)),
            )
    for number, marker in enumerate(state.markers[: state.marker_count], 1):
        yield marker.pose, f"{number}{_arrow(marker.pose)}"
    for number, wave in enumerate(state.waves[: state.wave_count], 1):
        yield wave.pose, f"~{number}"


def _table(setup: Setup, state: State) -> list[str]:
    rulings = setup.rulings
    step = CM * -(-max(rulings.table_width, rulings.table_depth) // (COLUMNS * CM))
    columns, rows = -(-rulings.table_width // step), -(-rulings.table_depth // (2 * step))
    ground = [
        [_ground(setup, step, column, row) for column in range(columns)] for row in range(rows)
    ]
    for blast in state.blast_markers[: state.blast_count]:
        ground[min(rows - 1, blast.y // (2 * step))][min(columns - 1, blast.x // step)] = "*"
    taken: set[tuple[int, int]] = set()
    for pose, token in _tokens(state):
        # One that would cover another goes in the nearest free place.
        column, row = pose.x // step, pose.y // (2 * step)
        places = [(c, r) for r in range(rows) for c in range(columns - len(token) + 1)]
        places.sort(key=lambda at: (at[0] - column) ** 2 + 4 * (at[1] - row) ** 2)
        for left, up in places:
            cells = {(left + along, up) for along in range(len(token))}
            if not cells & taken:
                taken |= cells
                ground[up][left : left + len(token)] = token
                break
    scale = "".join(f"{at * step // CM:<10}" for at in range(0, columns, 10))
    named = named_edges(setup)
    north, east, south, west = ("#" if edge in named else "|-"[edge % 2] for edge in Edge if edge)
    lines = [
        f"{2 * row * step // CM if row % 5 == 0 else '':>3} {west}{''.join(ground[row])}{east}"
        for row in reversed(range(rows))
    ]
    field = " Dots mark the field." * (not setup.mission.goal_count)
    key = f"In cm.{field} 1 is a salvo, ~1 a wave, x a hulk and * a blast marker."
    return [
        f"    +{north * columns}+",
        *lines,
        f"    +{south * columns}+",
        f"     {scale}",
        f"     {key}",
    ]


def _ground(setup: Setup, step: int, column: int, row: int) -> str:
    middle, mission = Pose(x=column * step + step // 2, y=row * 2 * step + step), setup.mission
    zones = mission.zones[: mission.zone_count]
    if column % 2 == 0 and any(gap_to_zone(each, 0, middle.x, middle.y) == 0 for each in zones):
        return ":"
    is_dotted = column % 4 == 0 and row % 2 == 0 and not mission.goal_count
    return "." if is_dotted and is_in_the_field(setup.rulings, middle) else " "


def _fleet(narrator: TorpedoNarrator, state: State, side: int, unknown: int) -> list[str]:
    setup, names, lines = narrator.setup, narrator.names, [words.SIDE_NAMES[side]]
    for index in range(first_of(side), end_of(setup, side)):
        if unknown >> index & 1:
            continue
        design, ship = setup.designs[index], state.ships[index]
        title = f"{letter_of(index)} {names[index]}"
        if not is_on_the_table(ship):
            lines += wrap(f"{title}: {fate_of(ship)}", "  ", "    ")
            continue
        where = f"at {words.spot(ship.pose)}, heading {ship.pose.heading}°"
        if ship.fate == Fate.HULK:
            lines += wrap(f"{title}: {fate_of(ship)} {where}", "  ", "    ")
            continue
        kind = "capital ship" if design.type == ShipType.CAPITAL else slug(design.type)
        kind = f"{narrator.classes[index]} ({kind}, {design.points} points)"
        lines += wrap(f"{title}: {kind} {where}", "  ", "    ")
        hits = gauge("hits", ship.hits, design.hits).rstrip()
        lines += listed("    ", [hits, *stats_of(design), *weapon_facts(narrator, state, index)])
        lines += listed("    ! ", conditions_of(narrator, state, index))
    return lines


def stats_of(design: Design) -> list[str]:
    ends = {"prow": design.prow_armour, "rear": design.rear_armour}
    prow = "".join(f" ({end} {each}+)" for end, each in ends.items() if each != design.armour)
    craft = [f"{spoken(each).removesuffix('s')}s" for each in Craft if design.craft[each]]
    return [
        f"speed {design.speed / CM:g}",
        f"armour {design.armour}+{prow}",
        counted(design.shields, "shield"),
        counted(design.turrets, "turret"),
        *[f"carries {in_words(craft)}"] * bool(craft and design.has_bays),
    ]


def weapon_facts(narrator: TorpedoNarrator, state: State, index: int) -> list[str]:
    design, ship, found = narrator.setup.designs[index], state.ships[index], []
    for label, gun in zip(narrator.guns[index], design.guns, strict=False):
        reach = " (empty)" * (not ship.craft_ready)
        reach = reach if gun.kind == GunKind.BAYS else f"@{gun.range / CM:g}"
        found.append(f"{label} {gun.strength}{reach}")
    tubes = f"{words.torpedo_kind(design.torpedo)}torpedoes {design.torpedoes}"
    return found + [tubes + " (empty)" * (not ship.loaded)] * (design.torpedoes > 0)


def conditions_of(narrator: TorpedoNarrator, state: State, index: int) -> list[str]:
    design, ship, names = narrator.setup.designs[index], state.ships[index], narrator.names
    formation = formation_of(narrator.setup, state, index) & ~(1 << index)
    mates = [letter_of(n) for n in range(len(names)) if is_among(formation, n)]
    marks = {
        f"in formation with {in_words(mates)}": mates,
        f"{'grappling' if ship.grappled else 'boarding'} {names[ship.boarding - 1]}": ship.boarding,
        "disengaging": ship.disengaging,
        "on special orders": ship.on_orders and not ship.order,
        f"touching {counted(ship.blast_markers, 'blast marker')}": ship.blast_markers,
        "crippled": is_crippled(design, ship),
        "braced": ship.braced,
        "hidden": is_hidden(narrator.setup, state, index, NOBODY),
        **{
            f"{change:+d} {stat.text}": change
            for stat, change in zip(VOCABULARY.stats, ship.changes, strict=False)
        },
        f"on {words.ORDER_NAMES.get(ship.order)}": ship.order,
        "stationary": ship.stationary and design.speed,
        f"{counted(ship.shields_used, 'shield')} down": ship.shields_used,
        **{
            words.CRITICAL_NAMES[Critical(critical)] + f" x{count}" * (count > 1): count
            for critical, count in enumerate(ship.criticals)
        },
    }
    return those_true(marks)


def _markers(state: State) -> list[str]:
    lines = []
    for number, marker in enumerate(state.markers[: state.marker_count], 1):
        salvo = words.salvo(marker.side, marker.strength, marker.torpedo)
        running = f", {words.length(marker.travelled)} into its run" * (
            marker.progress == MarkerProgress.RUNNING
        )
        where = f"at {words.spot(marker.pose)}, heading {marker.pose.heading}°{running}"
        lines.append(f"  {number} {salvo} {where}")
    return ["Torpedoes", *lines] if lines else []


def _waves(names: words.Names, state: State) -> list[str]:
    lines = []
    for number, wave in enumerate(state.waves[: state.wave_count], 1):
        where = (
            f"over {names[wave.guarding - 1]}" if wave.guarding else f"at {words.spot(wave.pose)}"
        )
        lines += wrap(
            f"~{number} {words.SIDE_NAMES[wave.side]}: {words.make_up(wave)} {where}", "  ", "    "
        )
    return ["Attack craft", *lines] if lines else []
