"""What each side knows of the other's blips: revealing them, and worlds that fit what is known."""

from typing import Annotated

from ....rules.core import Length, Log, Record, Stream, compiled, emit, overwrite
from ....rules.core.hashing import hash_words
from ....rules.core.streams import below
from ....rules.jit.primitives import address_of
from .codes import MAX_UNITS, NOWHERE, TOKENS, EventKind, Place
from .records import Setup, State
from .sight import sees
from .tokens import is_aboard, is_real, lift, side_of, who

REAL = (1 << MAX_UNITS) - 1
FALSE = (1 << TOKENS) - 1 - REAL
_TELLING_WORDS = State.FIELDS["occupants"][1] // 8 + 1

PerToken = Annotated[list[Annotated[int, "i1"]], Length(TOKENS)]


@compiled
def is_hidden(state: State, token: int) -> bool:
    return not state.tokens[token].revealed and state.tokens[token].place != Place.ABSENT


def hides(setup: Setup, state: State) -> bool:
    """A blip that has been revealed never hides again."""
    return any(is_hidden(state, token) for token in range(2 * TOKENS))


@compiled
def reveal(state: State, token: int, log: Log, square: int = NOWHERE) -> None:
    """A false blip disappears. A blip with no identity waits for its owner to declare one.

    `square` is where it is seen, if that is in the middle of a move.
    """
    counter = state.tokens[token]
    if counter.undeclared:
        counter.exposed = True
    elif not counter.revealed:
        counter.revealed, counter.unnumbered, counter.may_be = True, False, 1 << counter.unit
        square = counter.square if square == NOWHERE and is_aboard(state, token) else square
        emit(log, EventKind.REVEALED, token, who(state, token), square)
        for other in range(side_of(token) * TOKENS, (side_of(token) + 1) * TOKENS):
            if other != token:
                state.tokens[other].may_be &= ~counter.may_be
        if not is_real(state, token):
            lift(state, token, Place.GONE)


@compiled
def look_from(setup: Setup, state: State, token: int, square: int, log: Log) -> bool:
    """Reveal the enemy blips that a token sees from a square. Returns whether it is seen itself."""
    enemy, seen = 1 - side_of(token), False
    for other in range(enemy * TOKENS, (enemy + 1) * TOKENS):
        counter = state.tokens[other]
        matters = not (counter.revealed and state.tokens[token].revealed)
        if is_aboard(state, other) and matters and sees(setup.deck, state, square, counter.square):
            reveal(state, other, log)
            seen = True
    return seen


@compiled
def look_around(setup: Setup, state: State, log: Log) -> None:
    """After a door opens, any two tokens may have come into view."""
    for token in range(TOKENS if setup.rulings.blips else 0):
        if is_aboard(state, token) and look_from(
            setup, state, token, state.tokens[token].square, log
        ):
            reveal(state, token, log)


class Matching(Record):
    """One way to give each of a side's blips its own unit."""

    holders: PerToken  # by unit: one more than its token, within the side
    order: PerToken  # in which the blips are seated
    tried: int  # units that are taken, or that the current search has been through


@compiled
def _seat(state: State, side: int, matching: Matching, token: int, stream: Stream) -> bool:
    """Give a blip a unit at random, moving others along if none is free (an augmenting path)."""
    allowed, free, count = state.tokens[side * TOKENS + token].may_be & ~matching.tried, 0, 0
    for unit in range(TOKENS):
        if allowed >> unit & 1 and matching.holders[unit] == 0:
            count += 1
            free = unit if below(stream, count) == 0 else free
    if count:
        matching.holders[free] = token + 1
        return True
    start = below(stream, TOKENS)
    for offset in range(TOKENS):
        unit = (start + offset) % TOKENS
        if allowed >> unit & 1 and not matching.tried >> unit & 1:
            matching.tried |= 1 << unit
            if _seat(state, side, matching, matching.holders[unit] - 1, stream):
                matching.holders[unit] = token + 1
                return True
    return False


@compiled
def redeal(state: State, side: int, only_undeclared: bool, stream: Stream) -> bool:
    """Draw identities for a side's blips that fit their public history, without looking at the
    ones that they have. False, with nothing changed, if none fit."""
    matching, count, kept = Matching(), 0, 0
    order = matching.order
    for token in range(TOKENS):
        counter = state.tokens[side * TOKENS + token]
        if is_hidden(state, side * TOKENS + token) and (counter.undeclared or not only_undeclared):
            place = below(stream, count + 1)
            order[count] = order[place]
            order[place], count = token, count + 1
        elif counter.place != Place.ABSENT:
            kept |= 1 << counter.unit
    for place in range(count):
        matching.tried = kept
        if not _seat(state, side, matching, order[place], stream):
            return False
    for unit in range(TOKENS):
        if matching.holders[unit]:
            state.tokens[side * TOKENS + matching.holders[unit] - 1].unit = unit
    return True


@compiled
def could_be(state: State, token: int, units: int) -> bool:
    """Whether an undeclared blip could be one of these units, given all that is known."""
    trial = State()
    overwrite(trial, state)
    trial.tokens[token].may_be &= units
    return redeal(trial, side_of(token), True, Stream())


@compiled
def learn(state: State, token: int, units: int) -> None:
    """Both sides now know that a blip is one of these units."""
    counter = state.tokens[token]
    if not counter.undeclared:
        counter.may_be &= units
    elif could_be(state, token, units):
        counter.may_be &= units
        if not units >> counter.unit & 1:
            redeal(state, side_of(token), True, Stream())


@compiled
def declare(state: State, token: int, unit: int, log: Log) -> None:
    learn(state, token, 1 << unit)
    state.tokens[token].undeclared = state.tokens[token].exposed = False
    reveal(state, token, log)


@compiled
def exposed_token(state: State) -> int:
    for token, counter in enumerate(state.tokens):
        if counter.exposed:
            return token
    return NOWHERE


@compiled
def has_its_number(setup: Setup, state: State, token: int) -> bool:
    is_kept = setup.rulings.blips_keep_numbers and not state.tokens[token].unnumbered
    return is_kept or is_aboard(state, token)


@compiled
def take_a_counter(setup: Setup, state: State, token: int) -> int:
    """A unit with no number yet takes the first free blip that looks the same as its own.

    So a number tells when its blip was first picked, and nothing of the army list.
    """
    if has_its_number(setup, state, token):
        return token
    mine, taken = state.tokens[token], token
    for other in range(side_of(token) * TOKENS, token):
        theirs = state.tokens[other]
        same_standing = theirs.place == mine.place and theirs.done == mine.done
        same_history = theirs.may_be == mine.may_be and theirs.undeclared == mine.undeclared
        if same_standing and same_history and not has_its_number(setup, state, other):
            theirs.unit, mine.unit, taken = mine.unit, theirs.unit, other
            break
    state.tokens[taken].unnumbered = False
    return taken


@compiled
def resample(setup: Setup, state: State, side: int, stream: Stream) -> None:
    redeal(state, 1 - side, False, stream)


@compiled
def knowledge(setup: Setup, state: State, side: int) -> int:
    known = State()
    overwrite(known, state)
    for token in range((1 - side) * TOKENS, (2 - side) * TOKENS):
        if is_hidden(state, token):
            known.tokens[token].unit = 0
    # The occupants come last, and are left out since the tokens imply them.
    return hash_words(address_of(known), _TELLING_WORDS)
