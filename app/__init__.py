"""The command line: one module for each command, and no rules or strategy of its own."""
