"""The rulings, as the observation shows them."""

from typing import Annotated

from ....rules.core import Length, Record, compiled
from ....rules.core.observations import Byte
from ..rules.codes import CM, ShipType
from ..rules.records import Count, Needed, Percent
from ..rules.rulings import Rulings

MODIFIER_OFFSET = 3


class RulingsRow(Record):
    rulebook: bool  # `torpedo_rule` is `rulebook`
    defence_aspect: bool
    #: `escort_to_hit`, `capital_to_hit` and `defence_to_hit`
    to_hit: Annotated[list[Needed], Length(len(ShipType))]
    closing_modifier: Count  # plus 3
    abeam_modifier: Count  # plus 3
    six_always_hits: bool
    torpedo_speed: Byte
    marker_width: Byte  # in mm
    width_per_strength: Byte  # in mm
    ships_meet_markers: bool
    flying_together: Byte
    turret_roll: Needed
    guided_turret_roll: Needed
    lance_roll: Needed
    critical_roll: Needed
    close_range: Byte
    long_range: Byte
    stationary_under: Byte
    stationary_as_defence: bool
    retros_turn_freely: bool
    brace_save: Needed
    brace_retry: bool
    brace_stops_raids: bool
    table_width: Byte
    table_depth: Byte
    crippled_share: Percent  # in percent
    left_share: Percent  # in percent
    field_share: Percent  # in percent
    field_radius: Byte
    steer_at_launch: bool
    boarders_spare_friends: bool
    criticals_stack: bool
    criticals_kill_escorts: bool
    both_sides_repair: bool
    blazing_hulks: bool
    blast_markers: bool
    target_priority: bool
    ramming: bool
    boarding_actions: bool
    disengaging: bool
    command_modifiers: bool
    brace_once_per_attacker: bool
    listed_order: bool  # `ship_order` is `listed`
    left_crippled_share: Percent  # in percent
    aimed_launches: bool


@compiled
def observe_rulings(rulings: Rulings, row: RulingsRow) -> None:
    row.rulebook, row.defence_aspect = rulings.torpedo_rule > 0, rulings.defence_aspect
    row.to_hit[ShipType.ESCORT] = rulings.escort_to_hit
    row.to_hit[ShipType.CAPITAL] = rulings.capital_to_hit
    row.to_hit[ShipType.DEFENCE] = rulings.defence_to_hit
    row.closing_modifier = rulings.closing_modifier + MODIFIER_OFFSET
    row.abeam_modifier = rulings.abeam_modifier + MODIFIER_OFFSET
    row.six_always_hits, row.torpedo_speed = rulings.six_always_hits, rulings.torpedo_speed // CM
    row.marker_width = 10 * rulings.marker_width // CM
    row.width_per_strength = 10 * rulings.width_per_strength // CM
    row.ships_meet_markers = rulings.ships_meet_markers
    row.flying_together, row.turret_roll = rulings.flying_together, rulings.turret_roll
    row.guided_turret_roll, row.lance_roll = rulings.guided_turret_roll, rulings.lance_roll
    row.critical_roll, row.stationary_under = rulings.critical_roll, rulings.stationary_under // CM
    row.close_range, row.long_range = (
        min(255, rulings.close_range // CM),
        min(255, rulings.long_range // CM),
    )
    row.stationary_as_defence = rulings.stationary_as_defence
    row.retros_turn_freely, row.brace_save = rulings.retros_turn_freely, rulings.brace_save
    row.brace_retry, row.brace_stops_raids = rulings.brace_retry, rulings.brace_stops_raids
    row.table_width, row.table_depth = (
        min(255, rulings.table_width // CM),
        min(255, rulings.table_depth // CM),
    )
    row.crippled_share, row.left_share = rulings.crippled_share, rulings.left_share
    row.field_share, row.field_radius = rulings.field_share, min(255, rulings.field_radius // CM)
    row.steer_at_launch = rulings.steer_at_launch
    row.boarders_spare_friends = rulings.boarders_spare_friends
    row.criticals_stack = rulings.criticals_stack
    row.criticals_kill_escorts = rulings.criticals_kill_escorts
    row.both_sides_repair = rulings.both_sides_repair
    row.blazing_hulks = rulings.blazing_hulks
    row.blast_markers = rulings.blast_markers
    row.target_priority = rulings.target_priority
    row.aimed_launches = rulings.aimed_launches
    row.ramming = rulings.ramming
    row.boarding_actions = rulings.boarding_actions
    row.disengaging = rulings.disengaging
    row.command_modifiers = rulings.command_modifiers
    row.brace_once_per_attacker = rulings.brace_once_per_attacker
    row.listed_order, row.left_crippled_share = rulings.ship_order > 0, rulings.left_crippled_share
