"""Finds what is broken in a game's rules, by letting agents play.

report = audit(load("ambush"), minutes=1, seed=1)
print(report.findings[0].headline)
"""

from .auditor import audit, compare
from .report import Finding, Report
