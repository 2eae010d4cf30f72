"""The torpedo run's vocabulary."""

from ....rules.text.wording import counted, spoken
from ..rules.codes import CM, Aspect, Craft, Critical, SpecialOrder, Torpedo
from ..rules.records import Marker, Pose, Wave

SIDE_NAMES = "Blue", "Red"
ORDER_NAMES = {
    SpecialOrder.FULL_AHEAD: "Full Ahead",
    SpecialOrder.NEW_HEADING: "New Heading",
    SpecialOrder.RETROS: "Retros",
    SpecialOrder.LOCK_ON: "Lock On",
    SpecialOrder.RELOAD: "Reload",
}
ORDER_EFFECTS = {
    SpecialOrder.FULL_AHEAD: "full speed and 4d6 cm more, no turn, guns halved",
    SpecialOrder.NEW_HEADING: "two turns, guns halved",
    SpecialOrder.RETROS: "from a standstill to half speed, guns halved",
    SpecialOrder.LOCK_ON: "re-roll misses with guns, no turn",
    SpecialOrder.RELOAD: "tubes and bays are ready at once",
}
ASPECT_NAMES = {Aspect.CLOSING: "closing", Aspect.ABEAM: "abeam", Aspect.AWAY: "moving away"}
CRITICAL_NAMES = {
    Critical.DORSAL: "dorsal weapons out",
    Critical.STARBOARD: "starboard weapons out",
    Critical.PORT: "port weapons out",
    Critical.PROW: "prow weapons out",
    Critical.ENGINES: "engines damaged",
    Critical.FIRE: "fire",
    Critical.THRUSTERS: "thrusters damaged",
    Critical.BRIDGE: "bridge smashed",
    Critical.SHIELDS: "shields collapsed",
    Critical.BREACH: "hull breached",
    Critical.BULKHEAD: "bulkheads collapsed",
}
CRITICAL_EFFECTS = {
    Critical.ENGINES: "no turns",
    Critical.FIRE: "1 damage a turn",
    Critical.THRUSTERS: "10 cm slower",
    Critical.BRIDGE: "-3 Leadership",
}

Names = tuple[str, ...]  # of ships, by index, with "" for an unused place
GunLabels = tuple[tuple[str, ...], ...]  # such as "port battery", by ship and then by gun


def length(hundredths: float) -> str:
    return f"{round(hundredths / CM, 1):g} cm"


def spot(pose: Pose) -> str:
    return f"({round(pose.x / CM, 1):g}, {round(pose.y / CM, 1):g})"


def way(degrees: int) -> str:
    if degrees in (0, 180):
        return "dead astern" if degrees else "dead ahead"
    return f"{abs(degrees)}° to {'starboard' if degrees > 0 else 'port'}"


def torpedo_kind(torpedo: int) -> str:
    """Such as "guided ", to go before a noun."""
    return f"{spoken(Torpedo(torpedo))} " if torpedo else ""


def salvo(side: int, strength: int, torpedo: int = 0) -> str:
    return f"{SIDE_NAMES[side]}'s {torpedo_kind(torpedo)}salvo of {strength}"


def marker_name(place: int, marker: Marker) -> str:
    return f"salvo {place + 1} ({torpedo_kind(marker.torpedo)}strength {marker.strength})"


def squadrons(craft: int, count: int) -> str:
    """Such as "3 bomber squadrons"."""
    return counted(count, f"{spoken(Craft(craft)).removesuffix('s')} squadron")


def wave_of(side: int, craft: int) -> str:
    return f"{SIDE_NAMES[side]}'s {spoken(Craft(craft))}"


def make_up(wave: Wave) -> str:
    escorts = f" with {counted(wave.escorts, 'escort')}" * (wave.escorts > 0)
    return squadrons(wave.craft, wave.strength) + escorts


def wave_name(place: int, wave: Wave) -> str:
    return f"wave {place + 1} ({make_up(wave)})"


def points(hundredths: int) -> str:
    return f"{hundredths / 100:.2f}".rstrip("0").removesuffix(".")


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def repair(name: str, critical: Critical) -> str:
    if critical == Critical.FIRE:
        return f"{name} puts out a fire"
    weapons = " weapons" if critical <= Critical.PROW else ""
    return f"{name} repairs its {critical.name.lower()}{weapons}"
