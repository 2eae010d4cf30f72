"""Void dancing: up to eight ships a side and no map. Opposed piloting decides who fires what."""

from ...scenarios.plugins.register import GameEntry

ENTRY = GameEntry.of_package(
    __name__,
    title="Void dancing",
    env_id="voidmind/VoidDance-v0",
    default_scenario="pursuit",
    order=4,
)
