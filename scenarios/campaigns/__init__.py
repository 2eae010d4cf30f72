"""Campaigns: a roster for each side, and the fights so far."""
