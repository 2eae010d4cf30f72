"""The readings of the rules that a scenario can change."""

from ....scenarios.schema.quantities import HUNDREDTHS, whole
from ....scenarios.schema.rulings import Origin, RulingsRecord, ruling
from .codes import (
    CRITICALS,
    MAX_COUNT,
    MAX_POINTS,
    MAX_ROUNDS,
    MAX_STAT,
    MAX_WEAPONS,
    Beachhead,
    CruiserBonus,
    HuntNeeds,
    NpcFire,
    Range,
    ReturnFire,
    ShieldLoss,
    Splash,
    SweepBonus,
)
from .throws import DiceText, MoveDiceText, Throw, read_throw

_COUNT = whole(0, MAX_COUNT)


class Rulings(RulingsRecord):
    move_dice: Throw = ruling("2d10", MoveDiceText, build=read_throw, tries=["1d20", "3d6"])
    """The dice that a move rolls."""
    crew_stat: int = ruling(2, whole(-MAX_STAT, MAX_STAT), tries=[1, 3])
    """Each stat that the scenario doesn't give."""
    moves_per_round: int = ruling(2, whole(1, MAX_COUNT), tries=[1, 3])
    """The players' moves in a round."""
    npc_fire: NpcFire = ruling(NpcFire.EVERY_ROUND)
    """With on-miss, NPC ships fire only as a hard move or in reply."""
    shield_loss: ShieldLoss = ruling(ShieldLoss.ABSORBED)
    """With all, any macrobattery hit takes Shields to 0."""
    cruiser_bonus: CruiserBonus = ruling(CruiserBonus.ALL_CRUISERS)
    """With named-only, light cruisers and battlecruisers aren't hit at +1."""
    splash: Splash = ruling(Splash.MINUS_TURRETS)
    """Stray torpedoes are the second roll less the first, less Turrets. With minus-hits, Turrets
    come off the first roll instead."""
    return_fire: ReturnFire = ruling(ReturnFire.SIMULTANEOUS)
    """With after-damage, a ship that the shot silenced doesn't answer."""
    sweep_bonus: SweepBonus = ruling(SweepBonus.NEXT_ROLL)
    """With whole-fight, a sweep's +1 is never used up."""
    sweep_reveals: bool = ruling(False, origin=Origin.AUTHOR)
    """Whether a sweep reveals the hidden ships that it detects."""
    miss_spends_shot: bool = ruling(True)
    """Whether a miss uses up the players' torpedo or squadron."""
    poor_handling: int = ruling(1, _COUNT, tries=[3])
    """The penalty to a new heading with thrusters disabled."""
    macrobattery_reach: Range = ruling(Range.AUGURY)
    """How far a macrobattery fires, unless it has its own reach."""
    lance_reach: Range = ruling(Range.ARTILLERY)
    """How far a lance fires, unless it has its own reach."""
    squadron_reach: Range = ruling(Range.AUGURY)
    """How far a squadron flies, unless it has its own reach."""
    squadron_damage: Throw = ruling("1d5", DiceText, build=read_throw, tries=["1d10"])
    """The dice that a squadron rolls."""
    defeat_at_criticals: int = ruling(4, whole(1, CRITICALS + MAX_WEAPONS), tries=[3, 5])
    """The Criticals at once that lose the players' ship."""
    hull_soak: int = ruling(0, whole(0, MAX_POINTS), tries=[5], origin=Origin.AUTHOR)
    """An NPC ship with more Hull than this loses this much, in place of a Critical from a 15+, a
    lock or a boarding action."""
    boarding_reply: bool = ruling(False, origin=Origin.AUTHOR)
    """Whether a ship returns fire at a boarding action that succeeds."""
    boarder_rounds: int = ruling(1, _COUNT, tries=[0, 2])
    """The further rounds that the players have to repel boarders."""
    beachhead: Beachhead = ruling(Beachhead.ANY_SHIP, origin=Origin.AUTHOR)
    """With last-ship, a beachhead is offered only when no other armed enemy remains, and in a hunt
    only on the quarry."""
    beachhead_odds: int = ruling(0.5, HUNDREDTHS, tries=[0.25, 0.75])
    """The players' chance to win a beachhead."""
    npc_torpedoes: int = ruling(1, _COUNT, tries=[3], origin=Origin.AUTHOR)
    """The shots in each NPC or allied tube, or gun that must reload."""
    npc_squadrons: int = ruling(1, _COUNT, tries=[3])
    """The squadrons in each NPC or allied hangar."""
    npc_repair: int = ruling(8, whole(1, 11), tries=[5, 11])
    """The d10 that repairs a silent ship; 11 is never."""
    repair_reveals: bool = ruling(True)
    """Whether a silent ship gives itself away when its weapons come back."""
    npc_reignite: bool = ruling(False, origin=Origin.AUTHOR)
    """Whether an NPC may spend its turn restoring 1d5l Shields, which unmarks shields disabled."""
    gravity_well: bool = ruling(False)
    """Whether a ship that jumps to warp explodes."""
    warp_blast: Throw = ruling("1d10", DiceText, build=read_throw, tries=["2d10"])
    """The dice that such an explosion rolls."""
    flee_rounds: int = ruling(2, whole(1, MAX_COUNT), tries=[1, 3])
    """The rounds beyond augury range that make an escape, for either side."""
    victory_share: int = ruling(0.5, HUNDREDTHS, tries=[0.25, 0.75])
    """The share of NPC Hull that the players must exceed at the round limit."""
    hunt_needs: HuntNeeds = ruling(HuntNeeds.DRIFTING)
    """What catches a quarry."""
    round_limit: int = ruling(15, whole(1, MAX_ROUNDS), tries=[10, 25])
    """The last round."""


class RulingsFile(Rulings.file_model()):
    """Readings of the rules, and house rules."""
