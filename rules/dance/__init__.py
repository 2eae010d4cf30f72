"""Void dancing: up to four ships a side and no map. Opposed piloting decides who fires what."""

from ..core import Rules
from . import flow
from .actions import ACTIONS
from .candidates import candidates
from .codes import Happened
from .endings import result
from .estimate import value
from .forgetting import forget
from .observation import Observation, observe
from .records import Setup, State

RULES = Rules(
    name="dance",
    source=f"{__name__}:RULES",
    sides=("players", "npc"),
    setup=Setup,
    state=State,
    observation=Observation,
    actions=ACTIONS,
    events=Happened,
    mover=flow.mover,
    legal=flow.legal,
    apply=flow.apply,
    roll=flow.roll,
    result=result,
    observe=observe,
    value=value,
    stage=flow.stage,
    stages_per_round=flow.STAGES_PER_ROUND,
    candidates=candidates,
    forget=forget,
)
