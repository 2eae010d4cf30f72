"""A digest of everything that decides a library's machine code, wherever it was defined."""

import hashlib
import os
import re
import sys
from collections.abc import Callable, Sequence
from enum import IntEnum
from functools import cache
from importlib.metadata import version
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, get_args, get_origin

import llvmlite.binding as llvm
import numpy as np

from .marks import Mark, annotations_of, mark_of, outside_values, reachable
from .records import OftenBlank, Record, Row, shape_of
from .simd import Vector

_NUMBA_CONFIG = Path(".numba_config.yaml")
# Of numba's settings, these can't change the code, or are already in the digest.
_HARMLESS = re.compile(r"NUMBA_(BOUNDSCHECK|DISABLE_JIT|CACHE_.*|.*THREAD.*|.*CUDA.*)")


def fingerprint(exports: Sequence[Callable[..., Any]], checked: bool) -> str:
    """Changes with any reachable function, constant, record or enum, the CPU, the compiler or its
    settings."""
    functions = reachable(exports)
    order = {function: number for number, function in enumerate(functions)}
    digest = hashlib.sha256(f"{_toolchain()} {_numba_settings()} {checked} {len(exports)}".encode())
    for function in functions:
        kinds = [_annotation(kind) for kind in annotations_of(function).values()]
        parts: list[Any] = [function.__qualname__, kinds, _value(function.__defaults__)]
        if mark_of(function) is Mark.COMPILED:
            values = outside_values(function).values()
            parts += [_value(function.__code__), _value(function.__kwdefaults__)]
            parts += [order[value] if mark_of(value) else _value(value) for value in values]
        digest.update(repr(parts).encode())
    return digest.hexdigest()[:24]


@cache
def _toolchain() -> str:
    files = sorted(Path(__file__).parent.glob("*.py"))
    sources = hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
    cpu = (
        llvm.get_process_triple(),
        llvm.get_host_cpu_name(),
        llvm.get_host_cpu_features().flatten(),
    )
    return repr((sources, version("numba"), llvm.llvm_version_info, sys.version_info[:2], cpu))


def _numba_settings() -> str:
    """Such as the target CPU and the optimisation level, found without the cost of importing it."""
    variables = sorted(each for each in os.environ.items() if each[0].startswith("NUMBA_"))
    stored = _NUMBA_CONFIG.read_bytes() if _NUMBA_CONFIG.is_file() else b""
    return repr(([each for each in variables if not _HARMLESS.fullmatch(each[0])], stored))


def _annotation(kind: Any) -> Any:
    if get_origin(kind) is tuple:
        return [_annotation(each) for each in get_args(kind)]
    return repr(kind) if kind in (None, Vector) else _layout(shape_of(kind))


@cache
def _layout(shape: Any) -> str:
    if isinstance(shape, Row):
        return f"[{_layout(shape.element)}; {shape.length}]" + "?" * (not shape.zeroed)
    if isinstance(shape, type):
        fields = [(name, _layout(each)) for name, (each, _) in shape.FIELDS.items()]
        return hashlib.sha256(repr((fields, issubclass(shape, OftenBlank))).encode()).hexdigest()
    return repr(shape)


def _value(value: Any) -> Any:
    if isinstance(value, CodeType):
        return value.co_code, value.co_names, value.co_varnames, _value(value.co_consts)
    if isinstance(value, tuple):
        return [_value(each) for each in value]
    if isinstance(value, np.ndarray):
        return value.dtype.str, value.shape, hashlib.sha256(value.tobytes()).hexdigest()
    if isinstance(value, frozenset):
        return sorted(value)
    if isinstance(value, type) and issubclass(value, IntEnum):
        return [(name, int(member)) for name, member in value.__members__.items()]
    if isinstance(value, type) and issubclass(value, Record):
        return _layout(value)
    if value is None or isinstance(value, int | float | str | dict):
        return value
    # Such as `math`, or a global that only shares its name with a field.
    return value.__name__ if isinstance(value, ModuleType) else type(value).__name__
