"""Goals, arrivals, doctrine, house rules and zones, as sentences to fill in."""
