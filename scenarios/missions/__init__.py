"""Goals, arrivals, doctrine and house rules in scenario files, for any game."""
