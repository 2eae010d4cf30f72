"""Campaigns at the table. Their rules and sentences are those of the command."""
