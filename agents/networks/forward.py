"""The network in compiled code, one position at a time. It serves every game."""

import math

from ...rules.core import Moves, compiled
from ...rules.core.simulator import margin_of, mover_of, observe_state
from ...rules.jit import Library
from ...rules.jit.primitives import address_of, byte_at, clear_bytes, word_at
from ...rules.jit.simd import (
    COMPARED_BYTES,
    Vector,
    add,
    differing_bytes,
    lanes_at,
    larger,
    lowest_bit,
    multiply,
    multiply_add,
    spread,
    spread_from,
    store_lanes,
    sum_of,
)
from ..baselines.policy import rate_state
from ..search.evaluator import Estimate, demote_waste, script_logit
from .layout import HEADS, RATING_RAMPS, ROLES
from .records import (
    CACHE_LINE,
    NONE,
    Entity,
    Net,
    Pass,
    ScriptRatings,
    Seen,
    TableWeights,
    Target,
)
from .vectors import (
    NARROW,
    WIDE,
    add_scaled,
    add_to,
    narrow_layer,
    rectified,
    wide_layer,
    wide_output,
)

CODE_BYTES = 8
# The ratings, in temperatures, that are halfway up their inputs' range.
MIDDLING_SHORTFALL = 1.5
MIDDLING_RATING = 4.0


@compiled
def _take(work: Pass, size: int) -> int:
    work.free += size
    return work.free - size


@compiled
def cells_of(work: Pass, table: TableWeights, row: int) -> int:
    return work.observation + table.offset + row * table.columns


@compiled
def _is_in_use(net: Net, table: TableWeights, cells: int) -> bool:
    bits = differing_bytes(cells, net.zeros) & table.column_bits[0]
    if table.columns > COMPARED_BYTES:
        bits |= differing_bytes(cells + COMPARED_BYTES, net.zeros) & table.column_bits[1]
    return bits != 0


@compiled
def unusual_columns(table: TableWeights, cells: int, first: int) -> int:
    bits = differing_bytes(cells + first, table.usual + first)
    return bits & table.column_bits[first // COMPARED_BYTES]


@compiled
def code_of(table: TableWeights, cells: int, column: int) -> tuple[int, int, Vector]:
    """The offsets of the level and the slope that a cell adds, and its share of the slope."""
    code = table.codes + CODE_BYTES * (byte_at(cells + column) * table.columns + column)
    word = word_at(code)
    return (word & 0xFFFF) * NARROW, (word >> 16 & 0xFFFF) * NARROW, spread_from(code + 4)


@compiled
def _embedding(net: Net, table: TableWeights, row: int, cells: int) -> Vector:
    levels, slopes = lanes_at(table.bias), lanes_at(table.places + row * NARROW)
    for first in range(0, table.columns, COMPARED_BYTES):
        bits = unusual_columns(table, cells, first)
        while bits:
            level, slope, share = code_of(table, cells, first + lowest_bit(bits))
            bits &= bits - 1
            levels = add(levels, lanes_at(net.vectors + level))
            slopes = multiply_add(share, lanes_at(net.vectors + slope), slopes)
    return add(levels, slopes)


@compiled
def pool_weight(table: TableWeights, entity: Entity, focus: int) -> float:
    """The first focus usually splits the rows by side, and the others pick out one or two."""
    return (1.0 if focus else table.scale) * (entity.focus >> focus & 1)


@compiled
def _pool(table: TableWeights, entity: Entity, lanes: Vector, pools: int) -> None:
    lanes = larger(lanes, spread(0.0))
    if table.is_whole:
        store_lanes(pools + entity.row * NARROW, lanes)
        return
    add_scaled(pools, lanes, table.scale)
    for focus in range(table.focus_count):
        add_scaled(pools + (focus + 1) * NARROW, lanes, pool_weight(table, entity, focus))


@compiled
def owners_parts(work: Pass, table: TableWeights, row: int) -> int:
    return work.parts + table.owner_parts + int((row + 0.5) / table.run) * NARROW


@compiled
def _embed(net: Net, work: Pass, table: TableWeights, entity: Entity) -> None:
    """A row that is told the first summary gets a second vector, for afterwards."""
    row, is_told = entity.row, table.second_pools != NONE
    cells, entity.vector = cells_of(work, table, row), _take(work, WIDE if is_told else NARROW)
    work.found[(1 + ROLES) * (table.first_row + row)] = work.free - NARROW - work.start
    lanes = _embedding(net, table, row, cells)
    if table.parts != NONE:
        parts = work.parts + table.parts + row * NARROW
        lanes = add(lanes, narrow_layer(parts, NARROW, table.adopt))
    store_lanes(entity.vector, lanes)
    if table.owner_parts != NONE:
        add_to(owners_parts(work, table, row), larger(lanes, spread(0.0)))
    if table.first_pools != NONE:
        focused = 0
        for focus in range(table.focus_count):
            focused |= (byte_at(cells + table.focus[focus]) > 0) << focus
        entity.focus = focused
        _pool(table, entity, lanes, work.pools + table.first_pools)


@compiled
def _tell(work: Pass, number: int, table: TableWeights) -> None:
    told = add(lanes_at(table.tell_bias), narrow_layer(work.first, WIDE, table.tell))
    work.told[number] = True
    for place in range(work.ends[number], work.ends[number + 1]):
        entity = work.entities[place]
        lanes = add(lanes_at(entity.vector), told)
        store_lanes(entity.vector + NARROW, lanes)
        _pool(table, entity, lanes, work.first + table.second_pools)


@compiled
def summarise(net: Net, observation: int, work: Pass) -> None:
    """Everything that doesn't depend on the moves."""
    work.observation, work.start = observation, (address_of(work.space) + CACHE_LINE) & -CACHE_LINE
    work.free = work.start + NARROW
    work.pools, work.first = _take(work, net.first_inputs), _take(work, net.second_inputs)
    work.parts, count = _take(work, net.parts), 0
    clear_bytes(work.pools, work.free - work.pools)
    for slot in range(net.slots):
        work.found[slot] = 0
    for number in range(net.table_count):
        table = net.tables[number]
        for row in range(table.rows if table.is_scanned else 0):
            work.entities[count].row = row
            count += table.is_whole | _is_in_use(net, table, cells_of(work, table, row))
        work.ends[number + 1] = count
        for place in range(work.ends[number], count):
            _embed(net, work, table, work.entities[place])
    work.entity_count = count
    wide_layer(work.first, net.first_bias, work.pools, net.first_inputs, net.first)
    for number in range(net.table_count):
        if net.tables[number].second_pools != NONE and work.ends[number] < work.ends[number + 1]:
            _tell(work, number, net.tables[number])
    work.second = _take(work, WIDE)
    wide_layer(work.second, net.second_bias, work.first, net.second_inputs, net.second)
    add_to(work.second, lanes_at(work.first))
    add_to(work.second + NARROW, lanes_at(work.first + NARROW))


@compiled
def expected_score(net: Net, work: Pass) -> float:
    """The observer's."""
    return 1.0 / (1.0 + math.exp(-wide_output(work.second, net.score)))


@compiled
def expected_gain(net: Net, work: Pass) -> float:
    """What the observer will add to its margin by the end."""
    return wide_output(work.second, net.margin)


@compiled
def _project(net: Net, work: Pass, target: Target) -> None:
    """Make a row's vector for a role, unless the row is empty."""
    table, own = net.tables[target.table], target.slot - 1 - target.role
    if not table.is_scanned and work.found[own] == 0:
        if not _is_in_use(net, table, cells_of(work, table, target.row)):
            return
        entity = work.entities[work.entity_count]
        entity.table, entity.row = target.table, target.row
        work.entity_count += 1
        _embed(net, work, table, entity)
    if work.found[own]:
        lanes = narrow_layer(work.start + work.found[own], NARROW, table.roles[target.role])
        work.found[target.slot] = work.free - work.start
        store_lanes(_take(work, NARROW), lanes)
        work.projections[work.projection_count] = target
        work.projection_count += 1


@compiled
def begin_moves(net: Net, work: Pass, count: int) -> None:
    work.aim, work.hidden = _take(work, NARROW), _take(work, count * WIDE)
    store_lanes(work.aim, narrow_layer(work.second, WIDE, net.aim))


@compiled
def action_weights(net: Net, action: int) -> int:
    return net.actions + action * (1 + HEADS) * NARROW


@compiled
def rating_input(net: Net, number: int, rating: float, best: float) -> tuple[int, float]:
    """The two numbers are a move's shortfall from the best, and its own rating. Each lies between
    two vectors: this gives the first, and the share of the next."""
    if number:
        height = 0.5 + 0.5 * rating / (abs(rating) + MIDDLING_RATING)
    else:
        height = (best - rating) / (best - rating + MIDDLING_SHORTFALL)
    knot = min(RATING_RAMPS - 1, int(height * RATING_RAMPS))
    return net.ratings + (number * (RATING_RAMPS + 1) + knot) * NARROW, height * RATING_RAMPS - knot


@compiled
def correction(net: Net, work: Pass, place: int, action: int, rating: float, best: float) -> float:
    """What the network adds to the script's logit for the move in this place."""
    weights, targets = action_weights(net, action), net.targets[action]
    lanes, hidden = add(lanes_at(weights), lanes_at(work.aim)), work.hidden + place * WIDE
    for number in range(targets.count):
        target = targets.each[number]
        if work.found[target.slot] == 0:
            _project(net, work, target)
        if work.found[target.slot]:
            lanes = add(lanes, lanes_at(work.start + work.found[target.slot]))
    store_lanes(hidden, lanes)
    for number in range(2):
        knot, share = rating_input(net, number, rating, best)
        lanes = multiply_add(spread(1.0 - share), lanes_at(knot), lanes)
        lanes = multiply_add(spread(share), lanes_at(knot + NARROW), lanes)
    store_lanes(hidden + NARROW, lanes)
    return sum_of(multiply(larger(lanes, spread(0.0)), lanes_at(weights + NARROW)))


@compiled
def unaided_logit(net: Net, work: Pass, place: int, action: int) -> float:
    """Of the head that does without the script, once the move has its correction."""
    weights = action_weights(net, action) + WIDE
    return sum_of(multiply(rectified(work.hidden + place * WIDE), lanes_at(weights)))


@compiled
def rate_moves(net: Net, work: Pass, moves: Moves, script: ScriptRatings) -> None:
    """Replace the script's ratings, which go to `script`, with the policy's logits."""
    scale, best = 1.0 / net.temperature, -math.inf
    for place in range(moves.count):
        script.each[place] = moves.ratings[place] * scale
        best = max(best, script.each[place])
    script.best = best
    begin_moves(net, work, moves.count)
    for place in range(moves.count):
        rating = script.each[place]
        added = correction(net, work, place, moves.actions[place], rating, best)
        moves.ratings[place] = script_logit(best - rating) + added


@compiled
def appraise(
    net: Net,
    setup: int,
    state: int,
    seen: int,
    moves: Moves,
    script: ScriptRatings,
    found: Estimate,
) -> None:
    """As `evaluate`, leaving the observation at `seen` and the script's ratings in `script`."""
    work, side = Pass(), mover_of(net.engine, setup, state)
    observe_state(net.engine, setup, state, side, seen)
    summarise(net, seen, work)
    score = expected_score(net, work)
    found.score = 1.0 - score if side else score
    found.margin = margin_of(net.engine, setup, state) + (1 - 2 * side) * expected_gain(net, work)
    if moves.count:
        rate_state(net.script, setup, state, moves)
        rate_moves(net, work, moves, script)


@compiled
def evaluate(setup: int, state: int, net: Net, moves: Moves, found: Estimate) -> None:
    """What the side to move expects, and its logits for any moves that are listed."""
    seen = Seen()
    appraise(net, setup, state, address_of(seen), moves, ScriptRatings(), found)


@compiled
def rate(setup: int, state: int, net: Net, moves: Moves) -> None:
    """As a script's `rate`."""
    evaluate(setup, state, net, moves, Estimate())
    demote_waste(net.engine, setup, state, moves)


@compiled
def rate_unaided(setup: int, state: int, net: Net, moves: Moves) -> None:
    """As `rate`, but by the head that does without the script."""
    work, seen = Pass(), Seen()
    observe_state(net.engine, setup, state, mover_of(net.engine, setup, state), address_of(seen))
    summarise(net, address_of(seen), work)
    begin_moves(net, work, moves.count)
    for place in range(moves.count):
        correction(net, work, place, moves.actions[place], 0.0, 0.0)
        moves.ratings[place] = unaided_logit(net, work, place, moves.actions[place])


FORWARD = Library("networks", evaluate, rate, rate_unaided)
