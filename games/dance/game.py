"""The game's functions, as the engine takes them."""

from ...rules.core import Rules
from ...rules.missions.refereed import MissionRules, refereed
from .features.candidates import candidates
from .features.canonical import canonicalise
from .features.margin import margin
from .features.observation import Observation, observe, stake_of
from .rules import flow
from .rules.actions import ACTIONS
from .rules.codes import EventKind
from .rules.endings import result
from .rules.facts import VOCABULARY
from .rules.intents import intend
from .rules.mission import REFEREE
from .rules.records import Setup, State
from .rules.rounds import proceed

_OWN = Rules(
    name="dance",
    source=f"{__name__}:RULES",
    sides=("players", "npc"),
    setup=Setup,
    state=State,
    observation=Observation,
    actions=ACTIONS,
    events=EventKind,
    mover=flow.mover,
    legal=flow.legal,
    apply=flow.apply,
    roll=flow.roll,
    result=result,
    observe=observe,
    value="voidmind.agents.networks.odds:shipped_odds",
    margin=margin,
    stage=flow.stage,
    stages_per_round=flow.STAGES_PER_ROUND,
    halved_tables=("ships",),
    candidates=candidates,
    canonicalise=canonicalise,
)
RULES = refereed(_OWN, MissionRules(VOCABULARY, REFEREE, intend, proceed, stake_of))
