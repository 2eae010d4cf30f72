"""The readings of the rules that a scenario can change."""

from ....scenarios.schema.quantities import percent, whole
from ....scenarios.schema.rulings import Origin, RulingsRecord, ruling
from .codes import (
    MAX_COUNT,
    MAX_MODIFIER,
    MAX_ROUNDS,
    MAX_STEP,
    ComponentPick,
    CrewActions,
    CrewLosses,
    CriticalTable,
    Degrees,
    Discount,
    FreeArc,
    LockHelps,
    Outranges,
    SeveralTests,
    SurpriseLasts,
    VolleyForfeit,
)

_BONUS = percent(0, MAX_MODIFIER)
_PENALTY = percent(0, MAX_MODIFIER, "Write a penalty without its sign.")
_PER_DEGREE = percent(0, MAX_STEP)
_ONE_OR_MORE = whole(1, MAX_COUNT)


class Rulings(RulingsRecord):
    degrees: Degrees = ruling(Degrees.NET)
    """With own, a successful defender's degrees aren't subtracted."""
    several_tests: SeveralTests = ruling(SeveralTests.WORST)
    """With separate, each enemy engaged has its own result, arcs and range."""
    free_arc: FreeArc = ruling(FreeArc.ONE_A_TURN)
    """With each-enemy and separate tests, any one arc is free against each enemy engaged."""
    routine: int = ruling(20, _BONUS, tries=[10], origin=Origin.BASE_GAME)
    """The bonus to the routine test to disengage; some read it as 10."""
    long_range_discount: Discount = ruling(Discount.POINTS)
    """At long range, a 25% or 50% chance of a blast becomes 15% or 40%. With relative, it becomes
    22.5% or 45%."""
    outranges: Outranges = ruling(Outranges.TARGET)
    """With whole-side, a weapon in the opening volley must outrange every enemy ship."""
    surprise_bonus: int = ruling(20, _BONUS, tries=[0, 30], origin=Origin.BASE_GAME)
    """The bonus to hit for the side with surprise."""
    surprise_lasts: SurpriseLasts = ruling(SurpriseLasts.FREE_ROUND)
    """With round-one, that bonus lasts through the volley and round 1."""
    volley_forfeit: VolleyForfeit = ruling(VolleyForfeit.SHIP, origin=Origin.AUTHOR)
    """With side, firing one ship's shorter weapon costs its whole side the opening volley."""
    short_range_bonus: int = ruling(10, _BONUS, tries=[0, 20], origin=Origin.BASE_GAME)
    """The bonus to hit at short range."""
    long_range_penalty: int = ruling(10, _PENALTY, tries=[0, 20], origin=Origin.BASE_GAME)
    """The penalty to hit at long range."""
    gang_up_two: int = ruling(10, _BONUS, tries=[0, 20], origin=Origin.BASE_GAME)
    """The bonus for each pilot against a ship that engages two."""
    gang_up_three: int = ruling(20, _BONUS, tries=[10, 30], origin=Origin.BASE_GAME)
    """The bonus for each pilot against a ship that engages more."""
    crew_rating: int = ruling(40, percent(1, 100), tries=[30, 50])
    """The rating of each crew that the scenario doesn't rate."""
    crew_actions: CrewActions = ruling(CrewActions.BY_RATING, origin=Origin.BASE_GAME)
    """With one, a crew has one extended action without its officers, whatever its rating."""
    fixed_ordnance: bool = ruling(False)
    """Whether prow torpedoes and nova cannon fire only fore."""
    lance_degrees: int = ruling(3, _ONE_OR_MORE, tries=[2], origin=Origin.BASE_GAME)
    """The degrees for each further lance hit."""
    torpedo_rating: int = ruling(20, _BONUS, tries=[10, 30], origin=Origin.BASE_GAME)
    """The bonus to hit of tubes that don't give their own."""
    torpedo_salvoes: int = ruling(3, whole(0, MAX_COUNT), tries=[1, 6], origin=Origin.BASE_GAME)
    """The salvoes in tubes that don't give their own."""
    turret_bonus: int = ruling(5, _PER_DEGREE, tries=[10], origin=Origin.BASE_GAME)
    """The bonus to the test against torpedoes, for each turret."""
    guidance_bonus: int = ruling(5, _PER_DEGREE, tries=[10], origin=Origin.BASE_GAME)
    """What each degree adds to guided torpedoes' rating."""
    nova_penalty: int = ruling(20, _PENALTY, tries=[0], origin=Origin.BASE_GAME)
    """The penalty to hit with a nova cannon."""
    nova_least_range: bool = ruling(False, origin=Origin.AUTHOR)
    """Whether a nova cannon's least range bars it from short range, as in the base game."""
    critical_table: CriticalTable = ruling(CriticalTable.FULL, origin=Origin.BASE_GAME)
    """With simple, a 1 or 2 puts out any one component, a 4 or 6 has no worse result, and a fire
    costs no crew."""
    shielded_critical: bool = ruling(True)
    """Whether a critical counts if shields stop all that weapon's hits."""
    overkill: bool = ruling(False)
    """Whether the excess of a crippling blow is read on the table of criticals."""
    component_pick: ComponentPick = ruling(ComponentPick.ATTACKER)
    """Who picks the component that a critical puts out."""
    fire_destroys: bool = ruling(True)
    """Whether a component that a fire takes is beyond repair."""
    systems_fail_on: int = ruling(4, whole(1, 11), tries=[7], origin=Origin.BASE_GAME)
    """The d10 that puts each component out on a critical of 7; 11 is never."""
    sensors_penalty: int = ruling(30, _PENALTY, tries=[10], origin=Origin.BASE_GAME)
    """The penalty to hit, with the sensors out."""
    thrusters_penalty: int = ruling(20, _PENALTY, tries=[40], origin=Origin.BASE_GAME)
    """The penalty to Manoeuvrability, with the thrusters out."""
    bridge_penalty: int = ruling(10, _PENALTY, tries=[20], origin=Origin.BASE_GAME)
    """The penalty to all tests, with the bridge out."""
    crippled_penalty: int = ruling(10, _PENALTY, tries=[20], origin=Origin.BASE_GAME)
    """The penalty to Manoeuvrability and Detection, at 0 Hull."""
    blast_penalty: int = ruling(20, _PENALTY, tries=[0], origin=Origin.BASE_GAME)
    """The penalty to steer out of an explosion."""
    crew_losses: CrewLosses = ruling(CrewLosses.GRADED, origin=Origin.BASE_GAME)
    """With shaken, one threshold of Morale replaces the graded ones of Morale and Population."""
    shaken_below: int = ruling(60, percent(0, 100), tries=[80])
    """With that one threshold, the Morale under which a crew is shaken."""
    shaken_penalty: int = ruling(5, _PENALTY, tries=[15])
    """The penalty to all of a shaken crew's tests."""
    lock_helps: LockHelps = ruling(LockHelps.ONE_WEAPON, origin=Origin.BASE_GAME)
    """With every-weapon, a lock helps all the turn's shots."""
    lock_bonus: int = ruling(5, _PER_DEGREE, tries=[10], origin=Origin.BASE_GAME)
    """The bonus to hit for locking on, and again for every two degrees."""
    aid_bonus: int = ruling(5, _PER_DEGREE, tries=[10], origin=Origin.BASE_GAME)
    """The bonus to Manoeuvrability for aiding the engines, and again for every two degrees."""
    flank_strain: bool = ruling(True, origin=Origin.BASE_GAME)
    """Whether failing flank speed by two degrees cripples the engines."""
    timed_repairs: bool = ruling(True, origin=Origin.BASE_GAME)
    """Whether a repair takes 1d5 turns, less its degrees. If not, it is instant."""
    repair_penalty: int = ruling(10, _PENALTY, tries=[30], origin=Origin.BASE_GAME)
    """The penalty to the test to repair."""
    firefight_penalty: int = ruling(10, _PENALTY, tries=[30], origin=Origin.BASE_GAME)
    """The penalty to the test to put out a fire."""
    crew_orders: bool = ruling(True, origin=Origin.BASE_GAME)
    """Whether backs into it, triage, hold fast and disinformation are allowed."""
    close_actions: bool = ruling(True, origin=Origin.BASE_GAME)
    """Whether ramming, boarding, hit and run, and preparing to repel boarders are allowed."""
    close_penalty: int = ruling(20, _PENALTY, tries=[0, 40], origin=Origin.BASE_GAME)
    """The penalty to ram, to grapple and to break free."""
    evasion_step: int = ruling(10, _PER_DEGREE, tries=[0, 5], origin=Origin.BASE_GAME)
    """The penalty to hit from evasive manoeuvres, and again for each degree; 0 forbids them."""
    chase_tests: int = ruling(4, _ONE_OR_MORE, tries=[6], origin=Origin.BASE_GAME)
    """The crew tests in a stern chase."""
    chase_heavy: int = ruling(3, _ONE_OR_MORE, tries=[5], origin=Origin.BASE_GAME)
    """The degrees that catch a transport, or a cruiser or anything larger."""
    chase_escort: int = ruling(5, _ONE_OR_MORE, tries=[3], origin=Origin.BASE_GAME)
    """The degrees that catch a frigate or light cruiser."""
    chase_raider: int = ruling(7, _ONE_OR_MORE, tries=[5], origin=Origin.BASE_GAME)
    """The degrees that catch a raider."""
    chase_speed: int = ruling(2, whole(0, MAX_COUNT), tries=[0], origin=Origin.BASE_GAME)
    """The degrees added for a faster quarry, or taken off for a slower one."""
    round_limit: int = ruling(12, whole(1, MAX_ROUNDS), tries=[8, 20])
    """The last round."""


class RulingsFile(Rulings.file_model()):
    """Readings of the rules, and house rules."""
