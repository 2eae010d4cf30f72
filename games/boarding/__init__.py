"""Boarding actions: infantry and walkers inside a ship, with blips and special rooms."""

from ...scenarios.plugins.register import GameEntry

ENTRY = GameEntry.of_package(
    __name__,
    title="Boarding actions",
    env_id="voidmind/Boarding-v0",
    default_scenario="derelict",
    order=3,
    take_over_source=f"{__name__}.scenario.beachhead:TAKE_OVER",
)
