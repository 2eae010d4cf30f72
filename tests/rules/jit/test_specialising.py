"""The second copy of compiled code, for fights whose optional records are blank."""

import pytest

from voidmind.rules.core import Record, compiled
from voidmind.rules.jit import Library
from voidmind.rules.jit.records import OftenBlank


class Tolls(OftenBlank):
    is_set: bool
    rate: float
    extra: int


class Road(Record):
    length: int
    tolls: Tolls


@compiled
def fare(road: Road, riders: int) -> float:
    return riders * (road.length * (1.0 + road.tolls.rate) + road.tolls.extra)


@compiled
def return_fare(riders: int, road: Road) -> float:
    return 2 * fare(road, riders)


@pytest.fixture
def library(monkeypatch):
    monkeypatch.setenv("NUMBA_BOUNDSCHECK", "0")
    return Library("test-specialising", fare, return_fare)


@pytest.mark.parametrize("tolls", [Tolls(), Tolls(is_set=True, rate=0.5, extra=3)])
def test_both_copies_agree_with_python(library, tolls):
    road = Road(length=10, tolls=tolls)
    assert library[fare](road, 2) == fare(road, 2)
    assert library[return_fare](2, road) == return_fare(2, road)


def test_the_flag_of_the_first_argument_picks_the_copy_that_reads_nothing(library):
    road = Road(length=10, tolls=Tolls(extra=3))
    assert library[fare](road, 1) == 10
    assert library[return_fare](1, road) == 26
