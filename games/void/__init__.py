"""Void combat: one crewed ship and its allies against up to six NPC ships."""

from ...scenarios.plugins.register import GameEntry

ENTRY = GameEntry.of_package(
    __name__,
    title="Void combat",
    env_id="voidmind/VoidCombat-v0",
    default_scenario="ambush",
    order=1,
    take_over_source=f"{__name__}.scenario.clash:TAKE_OVER",
)
