"""The readings of the rules that a scenario can change."""

from ....scenarios.schema.quantities import HUNDREDTHS, centimetres, stock, whole
from ....scenarios.schema.rulings import Origin, RulingsRecord, ruling
from .codes import MAX_ROUNDS, MAX_SPEED, MAX_TABLE, MAX_TORPEDO_SPEED, ShipOrder, TorpedoRule

_TO_HIT = whole(1, 7)  # a 7 never succeeds
_LENGTH = centimetres(0, MAX_TABLE)
_BASE = Origin.BASE_GAME


class Rulings(RulingsRecord):
    torpedo_rule: TorpedoRule = ruling(TorpedoRule.HOUSE, origin=Origin.AUTHOR)
    """With rulebook, torpedoes don't roll to hit."""
    defence_aspect: bool = ruling(True)
    """Whether a defence's aspect changes the roll to hit it."""
    escort_to_hit: int = ruling(6, _TO_HIT, tries=[5], origin=Origin.AUTHOR)
    """What a torpedo needs to hit an escort."""
    capital_to_hit: int = ruling(5, _TO_HIT, tries=[4, 6], origin=Origin.AUTHOR)
    """What a torpedo needs to hit a capital ship."""
    defence_to_hit: int = ruling(4, _TO_HIT, tries=[3], origin=Origin.AUTHOR)
    """What a torpedo needs to hit a defence."""
    closing_modifier: int = ruling(-1, whole(-3, 3), tries=[0, 1], origin=Origin.AUTHOR)
    """What is added to that die against a closing ship."""
    abeam_modifier: int = ruling(1, whole(-3, 3), tries=[0, 2], origin=Origin.AUTHOR)
    """What is added to that die against a ship abeam."""
    six_always_hits: bool = ruling(False, origin=Origin.AUTHOR)
    """Whether a 6 hits where a 7 is needed."""
    torpedo_speed: int = ruling(30, centimetres(5, MAX_TORPEDO_SPEED), tries=[20, 40], origin=_BASE)
    """How far a marker runs in each ordnance phase."""
    marker_width: int = ruling(2, centimetres(0, 10), tries=[0, 5])
    """A marker's width before its strength is counted."""
    width_per_strength: int = ruling(0.5, centimetres(0, 2), tries=[0, 1])
    """What each torpedo adds to a marker's width."""
    ships_meet_markers: bool = ruling(True)
    """Whether a marker attacks a ship that moves into it."""
    flying_together: int = ruling(45, whole(0, 180), tries=[0, 180])
    """One side's markers never meet if their courses differ by this many degrees or fewer."""
    steer_at_launch: bool = ruling(False, origin=_BASE)
    """Whether boarding torpedoes may turn in the turn of their launch."""
    aimed_launches: bool = ruling(True)
    """Whether the listed launches include those straight at an enemy. A person may give any."""
    boarders_spare_friends: bool = ruling(True, origin=_BASE)
    """Whether boarding torpedoes pass by hulks, their own side's ships and each other."""
    turret_roll: int = ruling(4, _TO_HIT, tries=[5], origin=_BASE)
    """What a turret needs to down a torpedo."""
    guided_turret_roll: int = ruling(6, _TO_HIT, tries=[4], origin=_BASE)
    """What a turret needs to down a guided torpedo."""
    lance_roll: int = ruling(4, whole(2, 6), tries=[5], origin=_BASE)
    """What a lance or a blast needs to hit."""
    critical_roll: int = ruling(6, _TO_HIT, tries=[5, 7], origin=_BASE)
    """The roll that makes a point of damage a critical."""
    criticals_stack: bool = ruling(True, origin=_BASE)
    """Whether a repeated critical that can be repaired counts twice, instead of moving up."""
    criticals_kill_escorts: bool = ruling(True, origin=_BASE)
    """Whether any critical destroys an escort."""
    both_sides_repair: bool = ruling(True, origin=_BASE)
    """Whether every ship repairs, and burns, in every end phase."""
    blazing_hulks: bool = ruling(True, origin=_BASE)
    """Whether a wreck that rolls 7 or 8 rolls again after each drift."""
    blast_markers: bool = ruling(True, origin=_BASE)
    """Whether hits on shields, and wrecks, leave blast markers."""
    target_priority: bool = ruling(True, origin=_BASE)
    """Whether it takes a Leadership test to shoot past the nearest enemy."""
    close_range: int = ruling(15, _LENGTH, tries=[10], origin=_BASE)
    """Batteries do one column better up to this range."""
    long_range: int = ruling(30, _LENGTH, tries=[45], origin=_BASE)
    """Batteries do one column worse beyond this range."""
    stationary_under: int = ruling(5, centimetres(0, MAX_SPEED), tries=[10], origin=_BASE)
    """A move shorter than this leaves a ship stationary."""
    stationary_as_defence: bool = ruling(True, origin=_BASE)
    """Whether batteries hit a stationary ship as they do a defence."""
    retros_turn_freely: bool = ruling(True, origin=_BASE)
    """Whether a ship on Retros may turn without a run."""
    ship_order: ShipOrder = ruling(ShipOrder.CHOSEN, origin=_BASE)
    """Whether a side's ships act in the order that it chooses, or as they are listed."""
    ramming: bool = ruling(True, origin=_BASE)
    """Whether a ship at Full Ahead may ram."""
    boarding_actions: bool = ruling(True, origin=_BASE)
    """Whether a ship may board an enemy that it ends its move against."""
    disengaging: bool = ruling(True, origin=_BASE)
    """Whether a ship may leave the fight by a Leadership test."""
    command_modifiers: bool = ruling(True, origin=_BASE)
    """Whether a test for an order has its modifiers, and 11 or 12 fails any test on 2d6."""
    leadership: int = ruling(8, stock(whole(2, 12)), tries=[7, 9])
    """The Leadership of each ship that the scenario gives none."""
    brace_save: int = ruling(4, whole(2, 6), tries=[5], origin=_BASE)
    """What a braced ship needs to save a point of damage."""
    brace_retry: bool = ruling(True, origin=_BASE)
    """Whether a ship that fails to brace may try again in that turn."""
    brace_once_per_attacker: bool = ruling(True, origin=_BASE)
    """Whether it must wait for the next attacker to do so, and not just the next gun."""
    brace_stops_raids: bool = ruling(True, origin=_BASE)
    """Whether bracing saves against raids."""
    table_width: int = ruling(180, centimetres(30, MAX_TABLE), tries=[240])
    """The length of the fleets' own edges."""
    table_depth: int = ruling(120, centimetres(30, MAX_TABLE), tries=[150])
    """The distance between the fleets' edges."""
    deployment_depth: int = ruling(15, _LENGTH, tries=[30])
    """How far from its edge a ship starts, unless it is placed."""
    crippled_share: int = ruling(0.25, HUNDREDTHS, tries=[0, 0.5], origin=_BASE)
    """The share of a crippled ship's points that its enemy scores."""
    left_share: int = ruling(0.1, HUNDREDTHS, tries=[0.5, 1], origin=_BASE)
    """The share that it scores for a ship that has left the fight."""
    left_crippled_share: int = ruling(0.25, HUNDREDTHS, tries=[0.5], origin=_BASE)
    """The least that it scores for one that left crippled."""
    field_share: int = ruling(0.1, HUNDREDTHS, tries=[0, 0.25])
    """The share of the enemy fleet's points scored for holding the field."""
    field_radius: int = ruling(45, _LENGTH, tries=[30, 60])
    """How far the field reaches from the table's centre."""
    round_limit: int = ruling(8, whole(1, MAX_ROUNDS), tries=[6, 12])
    """The last round."""


class RulingsFile(Rulings.file_model()):
    """Readings of the rules, and house rules."""
