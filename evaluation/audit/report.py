"""What an audit found, as data."""

from dataclasses import asdict, dataclass, field
from typing import Any

from ...scenarios import Game
from ..statistics.estimates import MeanEstimate
from .hypotheses import Status

FORMAT, VERSION = "voidmind-audit", 1


@dataclass(frozen=True)
class Finding:
    topic: str
    kind: str
    headline: str
    measure: str  # what the effect is of
    effect: MeanEstimate  # by the script
    is_signed: bool  # the effect is a difference of scores
    status: Status
    confirmation: MeanEstimate | None  # by search
    options: list[str]  # of `voidmind audit`, that reproduce it
    game: Game | None

    def figure(self, estimate: MeanEstimate) -> str:
        sign = "+" * self.is_signed
        low, value, high = (
            f"{each + 0:{sign}.3f}" for each in (estimate.low, estimate.value, estimate.high)
        )
        return f"{value} ({low} to {high}), in {estimate.games:,} games played by {estimate.agent}"


@dataclass(frozen=True)
class Measurement:
    kind: str
    topic: str
    side: str
    label: str
    estimate: MeanEstimate
    origin: str | None = None  # of a ruling's default


@dataclass(frozen=True)
class MoveUse:
    side: str
    move: str
    label: str
    offered_share: float  # of the script's games
    pick_shares: dict[str, float | None]  # by agent, of the decisions in which it was on offer


@dataclass
class Report:
    subject: str
    game: str
    sides: tuple[str, str]
    rulings: dict[str, Any]  # of the scenario, or of the first that was generated
    scenarios: list[str]
    seed: int
    comparisons: int  # that the screening's intervals allow for
    class_basis: str = ""
    seconds: float = 0.0
    findings: list[Finding] = field(default_factory=list)
    measurements: list[Measurement] = field(default_factory=list)
    moves: list[MoveUse] = field(default_factory=list)
    lengths: dict[str, dict[int, int]] = field(default_factory=dict)  # by agent: games by rounds
    rules: dict[str, dict[str, float]] = field(default_factory=dict)  # by agent: firings a game

    def as_data(self) -> dict[str, Any]:
        """Without the games to replay."""
        data = dict(vars(self))
        data["findings"] = [_finding_data(each) for each in self.findings]
        data["measurements"] = [_flat(asdict(each), "estimate") for each in self.measurements]
        data["moves"] = [asdict(each) for each in self.moves]
        return {"format": FORMAT, "version": VERSION} | data


def _flat(data: dict[str, Any], key: str) -> dict[str, Any]:
    return {name: each for name, each in data.items() if name != key} | data[key]


def _finding_data(finding: Finding) -> dict[str, Any]:
    effect = asdict(finding.effect)
    return {
        "topic": finding.topic,
        "kind": finding.kind,
        "headline": finding.headline,
        "measure": finding.measure,
        "effect": effect.pop("value"),
        **effect,
        "status": finding.status.value,
        "confirmation": finding.confirmation and asdict(finding.confirmation),
    }
