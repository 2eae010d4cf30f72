"""Events as sentences. What an order's own description already says isn't repeated."""

from ....rules.core import Event
from ....rules.text.wording import counted, counted_dice, possessive
from ..rules.codes import CM, Aspect, Critical, EventKind, SpecialOrder
from ..rules.salvos import AUTOMATIC, IMPOSSIBLE
from ..rules.turns import DRAW
from .words import (
    ASPECT_NAMES,
    CRITICAL_EFFECTS,
    CRITICAL_NAMES,
    ORDER_NAMES,
    SIDE_NAMES,
    Names,
    length,
    points,
    repair,
    salvo,
    squadrons,
    wave_of,
)


def _hits(count: int) -> str:
    return counted(count, "hit") if count else "no hits"


def _to_hit(name: str, strength: int, aspect: int, needed: int, hits: int) -> str:
    if needed == AUTOMATIC:
        return f"The salvo can't miss {name}: {_hits(hits)}."
    target = f"{name} is {ASPECT_NAMES[Aspect(aspect)]}"
    if needed == IMPOSSIBLE:
        return f"{target} and can't be hit. The salvo runs on."
    runs_on = "" if hits else " The salvo runs on."
    return f"{target}: {counted_dice(strength)} at {needed}+, {_hits(hits)}.{runs_on}"


def _verdict(passed: bool, failure: str = "") -> str:
    return "passed." if passed else f"failed. {failure}".strip()


def _with_squadron(name: str, ships: int) -> str:
    return f"{possessive(name)} squadron" if ships > 1 else name


def _ending(blue: int, red: int, winner: int, is_rout: int, hundredths: int) -> str:
    blue, red = 100 * blue + hundredths // 100, 100 * red + hundredths % 100
    why = "A fleet has no ships left" if is_rout else "The last round is over"
    if winner == DRAW:
        return f"{why}: a draw, at {points(blue)} points each."
    scores = f"{points(max(blue, red))} points to {points(min(blue, red))}"
    return f"{why}: {SIDE_NAMES[winner]} wins, by {scores}."


def _scattered(name: str, distance: int, hour: int, caught: int, destroyed: int) -> str:
    where = f"scatters {distance} cm from {name}, towards {hour} o'clock" if distance else ""
    ordnance = f" It destroys {counted(destroyed, 'salvo or wave', 'salvos or waves')}."
    nothing = ", and hits nothing" * (not caught and not destroyed)
    return f"The shell {where or f'bursts right on {name}'}{nothing}." + ordnance * (destroyed > 0)


def _flak(name: str, turrets: int, downed: int, left: int, escorts: int) -> str:
    fire = f"{possessive(name)} turrets shoot down {downed or 'none'}"
    told = fire if turrets else f"{name} has no turrets to spare"
    through = f"{counted(left, 'squadron gets', 'squadrons get')} through"
    extra = f" The escorts add {counted(escorts, 'attack')}." * (escorts > 0)
    return f"{told}: {through if left else 'the wave is gone'}.{extra}"


def tell(names: Names, event: Event) -> str:
    a, b, c, d, e = event.values
    match event.kind:
        case EventKind.TURN:
            return f"Round {a}: {SIDE_NAMES[b]}'s turn."
        case EventKind.ORDER_TESTED:
            verdict = _verdict(c <= d, "No more special orders this turn.")
            test = f"{c} against Leadership {d} for {ORDER_NAMES[SpecialOrder(b)]}"
            return f"{_with_squadron(names[a], e)} rolls {test}: {verdict}"
        case EventKind.SURGED:
            return f"{names[a]} surges {b} cm straight ahead."
        case EventKind.DRIFTED:
            return f"The hulk of {names[a]} drifts {b} cm."
        case EventKind.LEFT:
            return "It drifts off the table." if b else f"{names[a]} leaves the table."
        case EventKind.SHOT:
            return f"{names[a]} rolls {counted_dice(c)} at {d}+ against {names[b]}: {_hits(e)}."
        case EventKind.INTERCEPTED:
            verdict = f"the {'wave' if d else 'salvo'} is destroyed" if c else "it misses"
            return f"{names[a]} rolls {counted_dice(b)} for a 6: {verdict}."
        case EventKind.SHIELDED:
            left = f", leaving {'a blast marker' if b == 1 else 'blast markers'}" * c
            return f"{possessive(names[a])} shields stop {b}{left}."
        case EventKind.CONTACT if e:
            return f"{names[d]} runs into {salvo(a, b, c)}."
        case EventKind.CONTACT:
            return f"{salvo(a, b, c)} reaches {names[d]}."
        case EventKind.STRADDLED:
            return f"The marker straddles two facings. On a {a}, {SIDE_NAMES[b]} picks."
        case EventKind.BRACE_TESTED:
            verdict = "it braces" if b <= c else "it fails to brace"
            return f"{_with_squadron(names[a], d)} rolls {b} against Leadership {c}: {verdict}."
        case EventKind.TURRETS:
            left = f"{d} left" if d else "the salvo is gone"
            return f"{possessive(names[a])} turrets shoot down {c or 'none'}: {left}."
        case EventKind.TO_HIT:
            return _to_hit(names[a], b, c, d, e)
        case EventKind.PENETRATED:
            runs_on = f" The salvo runs on at strength {e}." if e else ""
            return f"{counted_dice(b)} against Armour {c}+: {d or 'none'} through.{runs_on}"
        case EventKind.SAVED:
            return f"Bracing saves {c} of {b}."
        case EventKind.DAMAGED:
            crippled = " It is crippled." if d and c else ""
            return f"{names[a]} takes {b} damage ({_hits(c)} left).{crippled}"
        case EventKind.RAIDED:
            rolled = f"{b} + {c}" if c else b
            return (
                f"Raiders aboard {names[a]} roll {rolled}{', and are thrown back' * (b + c == 1)}."
            )
        case EventKind.CRITICAL if d:
            return f"Critical on {names[a]}, rolling {c}: its prow shrugs it off."
        case EventKind.CRITICAL:
            effect = CRITICAL_EFFECTS.get(Critical(b))
            told = CRITICAL_NAMES[Critical(b)] + (f" ({effect})" if effect else "")
            return f"Critical on {names[a]}, rolling {c}: {told}."
        case EventKind.DESTROYED:
            return f"{names[a]} is destroyed."
        case EventKind.WRECKED:
            fate = "it explodes" if c else f"a {'blazing' if d else 'drifting'} hulk"
            return f"The wreck of {names[a]} rolls {b}: {fate}."
        case EventKind.EXPLODED:
            return f"The blast reaches {b} cm, catching {counted(c, 'ship') if c else 'nothing'}."
        case EventKind.BLAST:
            return f"The blast rolls {counted_dice(b)} against {names[a]}: {_hits(c)}."
        case EventKind.MARKERS_MET:
            return f"{salvo(a, b)} meets {salvo(c, d)}, and both are lost."
        case EventKind.MARKER_GONE:
            return f"{salvo(a, b, c)} {'runs out of fuel' if d else 'runs off the table'}."
        case EventKind.REPAIR_ROLLED:
            return f"{names[a]} rolls {counted_dice(b)} for repairs: {counted(c, 'six', 'sixes')}."
        case EventKind.REPAIRED:
            return f"{repair(names[a], Critical(b))}."
        case EventKind.BURNED:
            return f"{counted(b, 'fire burns', 'fires burn')} on aboard {names[a]}."
        case EventKind.RAN:
            return f"{salvo(a, b, c)} runs to ({d / 10:g}, {e / 10:g})."
        case EventKind.PRIORITY_TESTED:
            test = f"{c} against Leadership {d} to pick out {names[b]}"
            return f"{names[a]} rolls {test}: {_verdict(c <= d, 'It must fire at the nearest.')}"
        case EventKind.ALLOCATED:
            return f"{counted(b, 'hit goes', 'hits go')} to {names[a]}."
        case EventKind.SLOWED:
            return f"Blast markers hold {names[a]} to {length(b * CM / 10)}."
        case EventKind.HAZARD:
            verdict = "is hit by debris" if b else "comes to no harm"
            return f"{names[a]} crosses the blast markers without shields, and {verdict}."
        case EventKind.ORDNANCE_HAZARD:
            verdict = "is lost among" if c else "gets through"
            return f"{SIDE_NAMES[a]}'s {'wave' if b else 'salvo'} {verdict} the blast markers."
        case EventKind.CLEARED:
            return f"On a {a}, {counted(b, 'blast marker clears', 'blast markers clear')}."
        case EventKind.SCATTERED:
            return _scattered(names[a], b, c, d, e)
        case EventKind.SHELLED:
            return f"The shell {'strikes' if c else 'grazes'} {names[a]}: {_hits(b)}."
        case EventKind.RAM_TESTED:
            test = f"{d} on {c}d6 against Leadership {e} to ram {names[b]}"
            return f"{names[a]} rolls {test}: {_verdict(d <= e)}"
        case EventKind.RAM_MISSED:
            return f"{names[a]} falls short of {names[b]}."
        case EventKind.RAMMED:
            return f"{names[a]} rams {names[b]}, with {counted_dice(c)} at {d}+: {_hits(e)}."
        case EventKind.RECOILED:
            return f"In the crash {names[a]} rolls {counted_dice(c)} at {d}+ back: {_hits(e)}."
        case EventKind.BOARDED:
            verdict = f"{names[a if c > d else b]} wins by {abs(c - d)}"
            verdict = verdict if c != d else "the two ships are grappled until one is lost"
            return f"Boarders from {names[a]} fight aboard {names[b]}, {c} to {d}: {verdict}."
        case EventKind.OVERRUN:
            return f"{names[a]} is overrun, and left a drifting hulk."
        case EventKind.DISENGAGE_TESTED:
            verdict = "it slips away" if b <= c else "it fails, and can't fire this turn"
            return f"{names[a]} rolls {b} against {c} to disengage: {verdict}."
        case EventKind.WAVE_ARRIVED:
            return f"{SIDE_NAMES[a]} reaches {names[d]} with {squadrons(b, c)}."
        case EventKind.DOGFIGHT:
            return (
                f"{wave_of(a, b)} meet {wave_of(c, d)}, at a cost of {counted(e, 'squadron')} each."
            )
        case EventKind.SALVO_DOWNED:
            return f"Fighters destroy {salvo(a, b, c)}, at the cost of a squadron."
        case EventKind.SHRUGGED_OFF:
            return f"{SIDE_NAMES[a]}'s gunships save {c} of {b}."
        case EventKind.FLAK:
            return _flak(names[a], b, c, d, e)
        case EventKind.ATTACK_RUN:
            turrets = f", less {counted(b, 'turret')}" * (b > 0)
            return f"A bomber squadron rolls {a}{turrets}: {counted(c, 'attack')} in all."
        case EventKind.BOMBED:
            return f"{counted_dice(b)} against {possessive(names[a])} Armour of {c}+: {_hits(d)}."
        case _:
            return _ending(a, b, c, d, e)
