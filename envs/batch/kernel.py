"""Compiled steps of many games at once, for any game.

Each game is a `Slot` with its own random numbers, so it plays the same in any batch and on any
thread. A slot runs until someone outside the kernel has to decide, and shows them its position.
"""

from enum import IntEnum
from typing import Annotated

from ...agents.baselines.policy import Policy, pick
from ...rules.core import OVER, Length, Record, Stream, compiled
from ...rules.core.dice import PURPOSES, seed_dice
from ...rules.core.simulator import (
    Simulator,
    apply,
    list_legal,
    load_state,
    margin,
    observe,
    resample,
    result,
    settle,
)
from ...rules.core.streams import below, branch
from ...rules.jit import Library, indirect
from ...rules.jit.primitives import prefetch, random_bits

EITHER_SIDE = 2
CACHE_LINE = 64

Byte = Annotated[int, "u1"]


class Waiting(IntEnum):
    DEAL = 0
    AGENT = 1
    OPPONENT = 2
    # The game ended before the agent could decide. It is still an episode, of one step with any
    # action, since dealing again would bias the score.
    VERDICT = 3


class Slot(Record):
    """One game's progress, apart from its state. It holds no addresses, so it can be pickled."""

    key: int
    episodes: int
    decisions: int
    scenario: int
    side: int
    waiting: Waiting
    opening: bool  # the agent hasn't moved yet
    potential: float
    dice_key: int
    dice_drawn: Annotated[list[Annotated[int, "i4"]], Length(PURPOSES)]
    opponent: Stream
    luck: Stream  # picks the scenario, the side and stand-ins for illegal actions
    action: int  # given from outside
    # What the last step did. The last three describe the game that it ended.
    reward: float
    illegal: bool
    terminated: bool
    score: float
    final_scenario: int
    final_side: int


class BatchJob(Record):
    """One thread's share of a batch: its slots, the settings, and the addresses of the arrays."""

    simulator: Simulator
    first: int
    end: int
    side: int
    same_step: bool
    shaping: float
    gamma: float
    value: int  # the address of the game's, if it has no margin to shape rewards by
    has_policy: bool  # or else the opponent is outside the kernel
    policy: Policy
    view_key: int
    scratch: int  # room for one state
    state_stride: int
    legal_stride: int
    pool_size: int
    setups: int
    openings: int
    states: int
    observations: int
    finals: int


@compiled
def reset(job: BatchJob, slots: list[Slot], legal: list[Byte], masks: list[Byte]) -> None:
    for index in range(job.first, job.end):
        slot = slots[index]
        slot.reward, slot.illegal, slot.terminated = 0.0, False, False
        _enter(job, slot, index)
        _deal(job, slot)
        _run(job, slot, index, legal, masks)


@compiled
def step(job: BatchJob, slots: list[Slot], legal: list[Byte], masks: list[Byte]) -> None:
    """Play each slot's action for the agent."""
    simulator = job.simulator
    for index in range(job.first, job.end):
        slot = slots[index]
        slot.reward, slot.terminated, slot.opening = 0.0, False, False
        slot.illegal = _is_illegal(job, slot, index, legal)
        _enter(job, slot, index)
        # A batch's observations push its states out of the cache, so the next one is sent for now.
        for offset in range(0, job.state_stride, CACHE_LINE):
            prefetch(simulator.state + job.state_stride + offset)
        if slot.illegal:
            list_legal(simulator)
            slot.action = simulator.moves.actions[below(slot.luck, simulator.moves.count)]
        if slot.waiting == Waiting.AGENT:
            apply(simulator, slot.action)
            slot.decisions += 1
        elif slot.waiting == Waiting.DEAL:
            _deal(job, slot)
        _run(job, slot, index, legal, masks)


@compiled
def answer(job: BatchJob, slots: list[Slot], legal: list[Byte], masks: list[Byte]) -> None:
    """Play the opponent's action, which must be legal, in each slot that waits for one."""
    for index in range(job.first, job.end):
        slot = slots[index]
        if slot.waiting == Waiting.OPPONENT:
            _enter(job, slot, index)
            apply(job.simulator, slot.action)
            slot.decisions += 1
            _run(job, slot, index, legal, masks)


@compiled
def first_illegal(job: BatchJob, slots: list[Slot], legal: list[Byte]) -> int:
    """The first of all the slots whose agent's action is illegal, or -1."""
    for index in range(len(slots)):
        if _is_illegal(job, slots[index], index, legal):
            return index
    return -1


@compiled
def _is_illegal(job: BatchJob, slot: Slot, index: int, legal: list[Byte]) -> bool:
    bits = legal[index * job.legal_stride + (slot.action >> 3)]
    return slot.waiting == Waiting.AGENT and (bits >> (slot.action & 7)) & 1 == 0


@compiled
def _enter(job: BatchJob, slot: Slot, index: int) -> None:
    simulator = job.simulator
    simulator.state = job.states + index * job.state_stride
    simulator.setup = job.setups + slot.scenario * simulator.engine.setup_bytes
    simulator.dice.key = slot.dice_key
    simulator.dice.drawn = slot.dice_drawn


@compiled
def _deal(job: BatchJob, slot: Slot) -> None:
    simulator, key = job.simulator, random_bits(slot.key, slot.episodes)
    slot.episodes += 1
    branch(slot.luck, key, 0)
    branch(slot.opponent, key, 1)
    slot.dice_key = random_bits(key, 2)
    seed_dice(simulator.dice, slot.dice_key)
    slot.scenario = below(slot.luck, job.pool_size)
    slot.side = below(slot.luck, 2) if job.side == EITHER_SIDE else job.side
    slot.opening, slot.potential = True, 0.0
    simulator.setup = job.setups + slot.scenario * simulator.engine.setup_bytes
    load_state(simulator, job.openings + slot.scenario * simulator.engine.state_bytes)


@compiled
def _run(job: BatchJob, slot: Slot, index: int, legal: list[Byte], masks: list[Byte]) -> None:
    simulator = job.simulator
    _play_on(job, slot)
    if slot.waiting == Waiting.DEAL:
        _finish(simulator, slot)
        if job.same_step:
            observe(simulator, slot.side, job.finals + index * simulator.engine.observation_bytes)
            _deal(job, slot)
            _play_on(job, slot)
    slot.dice_drawn = simulator.dice.drawn
    _show(job, slot, index, legal, masks)
    if slot.waiting == Waiting.AGENT and job.shaping != 0.0:
        _shape(job, slot)


@compiled
def _play_on(job: BatchJob, slot: Slot) -> None:
    simulator = job.simulator
    side = settle(simulator)
    while job.has_policy and side == 1 - slot.side:
        apply(simulator, _opponents_pick(job, slot))
        slot.decisions += 1
        side = settle(simulator)
    if side == OVER:
        simulator.moves.count = 0
        slot.waiting = Waiting.VERDICT if slot.opening else Waiting.DEAL
    else:
        slot.waiting = Waiting.AGENT if side == slot.side else Waiting.OPPONENT


@compiled
def _opponents_pick(job: BatchJob, slot: Slot) -> int:
    simulator, state, policy = job.simulator, job.simulator.state, job.policy
    # A random pick reads only the list of moves, so it needs no view.
    if policy.rate != 0 and simulator.engine.resample != 0:
        _switch_to_view(job, 1 - slot.side)
        list_legal(simulator)
    policy.stream = slot.opponent
    action = pick(simulator, policy)
    slot.opponent = policy.stream
    simulator.state = state
    return action


@compiled
def _switch_to_view(job: BatchJob, side: int) -> None:
    """Point the board at what `Position.view` would give. The caller points it back."""
    simulator, state, stream = job.simulator, job.simulator.state, Stream()
    simulator.state, stream.key = job.scratch, job.view_key
    load_state(simulator, state)
    resample(simulator, side, stream)


@compiled
def _finish(simulator: Simulator, slot: Slot) -> None:
    slot.score = 1.0 - result(simulator) if slot.side else result(simulator)
    slot.reward = 2.0 * slot.score - 1.0 - slot.potential
    slot.terminated, slot.final_scenario, slot.final_side = True, slot.scenario, slot.side


@indirect
def _value(function: int, setup: int, state: int) -> float: ...


@compiled
def _shape(job: BatchJob, slot: Slot) -> None:
    simulator, state = job.simulator, job.simulator.state
    if simulator.engine.resample != 0:  # or rewards would tell the agent what is hidden
        _switch_to_view(job, slot.side)
    lead = margin(simulator)
    if job.value:
        lead = 2.0 * _value(job.value, simulator.setup, simulator.state) - 1.0
    potential = job.shaping * lead * (1 - 2 * slot.side)
    simulator.state = state
    if not slot.opening:
        slot.reward = job.gamma * potential - slot.potential
    slot.potential = potential


@compiled
def _show(job: BatchJob, slot: Slot, index: int, legal: list[Byte], masks: list[Byte]) -> None:
    """Write the observation and mask of whoever is waited for.

    `legal` is the mask again as bits, kept here because callers own `masks` and may change it.
    """
    simulator, moves = job.simulator, job.simulator.moves
    viewer = 1 - slot.side if slot.waiting == Waiting.OPPONENT else slot.side
    observe(simulator, viewer, job.observations + index * simulator.engine.observation_bytes)
    row, bits = index * simulator.engine.action_count, index * job.legal_stride
    for place in range(row, row + simulator.engine.action_count):
        masks[place] = 0
    for place in range(bits, bits + job.legal_stride):
        legal[place] = 0
    for place in range(moves.count):
        action = moves.actions[place]
        masks[row + action] = 1
        legal[bits + (action >> 3)] |= 1 << (action & 7)
    if slot.waiting == Waiting.VERDICT:
        masks[row] = 1  # learners need something to choose


KERNEL = Library("environments", reset, step, answer, first_illegal)
