"""Gives a module a second copy of its code, for fights whose `OftenBlank` records are blank.

Testing a flag costs little, but the code behind it stops small functions from being inlined. The
copy is made from LLVM's code, so numba's much slower work isn't done twice.
"""

# llvmlite and numba's compiler API are not typed.
# pyright: basic, reportAttributeAccessIssue=false, reportArgumentType=false

from collections.abc import Callable, Collection
from typing import Any

import llvmlite.binding as llvm
from llvmlite import ir
from numba.core.registry import cpu_target

from .calls import signature_of
from .lowering import BYTE, CHECKED, IS_BLANK, WORD
from .marks import parameters_of
from .records import OftenBlank, Record

_FIRST_ARGUMENT = 2  # after numba's two, for the result and any exception


def specialise(module: Any, exports: dict[str, Callable[..., Any]]) -> None:
    """Afterwards the exports are the only symbols that can be seen from outside."""
    flags = {symbol: _flag_offset(function) for symbol, function in exports.items()}
    # The checked build is for tests, which would only wait longer.
    flags = {symbol: at for symbol, at in flags.items() if at is not None and not CHECKED.get()}
    blank = module.clone() if flags else None
    _settle(module, False, exports)
    if blank:
        _settle(blank, True, flags)
        choices = ir.Module()
        for symbol, offset in flags.items():
            module.get_function(symbol).name = f"{symbol}.general"
            blank.get_function(symbol).name = f"{symbol}.blank"
            _add_choice(choices, symbol, exports[symbol], offset)
        module.link_in(blank)
        _link(module, choices)
        _hide_all_but(module, exports)


def _flag_offset(function: Callable[..., Any]) -> int | None:
    """Where a function's first argument holds an `OftenBlank` record, if it does."""
    first: Any = next(iter(parameters_of(function)), None)
    for shape, offset in first.FIELDS.values() if _is_a(first, Record) else ():
        if _is_a(shape, OftenBlank):
            return offset
    return None


def _is_a(kind: Any, base: type) -> bool:
    return isinstance(kind, type) and issubclass(kind, base)


def _settle(module: Any, is_blank: bool, kept: Collection[str]) -> None:
    definition = ir.Module()
    flag = ir.GlobalVariable(definition, ir.IntType(1), IS_BLANK)
    flag.initializer, flag.global_constant = flag.value_type(is_blank), True
    _link(module, definition)
    _hide_all_but(module, kept)


def _link(module: Any, addition: ir.Module) -> None:
    addition.triple, addition.data_layout = module.triple, module.data_layout
    module.link_in(llvm.parse_assembly(str(addition)))


def _hide_all_but(module: Any, kept: Collection[str]) -> None:
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name not in kept:
            value.linkage = "internal"


def _add_choice(module: ir.Module, symbol: str, function: Any, offset: int) -> None:
    sig = signature_of(function)
    prototype = cpu_target.target_context.call_conv.get_function_type(sig.return_type, sig.args)
    choice = ir.Function(module, prototype, symbol)
    builder = ir.IRBuilder(choice.append_basic_block())
    general, blank = (ir.Function(module, prototype, f"{symbol}.{n}") for n in ("general", "blank"))
    flag = builder.load(builder.gep(choice.args[_FIRST_ARGUMENT], [WORD(offset)]))
    with builder.if_then(builder.icmp_unsigned("!=", flag, BYTE(0)), likely=False):
        # Or the general copy's large stack frame would be set up for the other too.
        builder.ret(builder.call(general, choice.args, attrs=("noinline",)))
    builder.ret(builder.call(blank, choice.args))
