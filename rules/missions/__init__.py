"""Missions and house rules for any game, as data. `docs/dev/missions.md` says how a game joins."""
