"""Compiles a set of functions, and all that they call, into one object file.

`njit` optimises and emits each function again inside every caller. Lowering each function once
into a shared module and optimising that module once is several times quicker, and the result
loads without numba. Each object gets its own symbol table, so two games can never be confused.
"""

# numba's compiler API is not typed.
# pyright: basic, reportAttributeAccessIssue=false, reportArgumentType=false, reportCallIssue=false

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from types import CellType, FunctionType
from typing import Any

from llvmlite import ir
from numba.core import cgutils, codegen, compiler, compiler_lock
from numba.core.cpu_options import ParallelOptions
from numba.core.errors import NumbaError
from numba.core.registry import cpu_target
from numba.extending import typeof_impl

from .calls import Callee, signature_of
from .lowering import CHECKED, Codes
from .marks import Mark, mark_of, outside_values, reachable
from .records import Record
from .specialising import specialise


@dataclass(frozen=True)
class _Typed:
    """Stands in for a global whose numba type we choose."""

    numba_type: Any


typeof_impl.register(_Typed)(lambda value, context: value.numba_type)


class _ObjectFile(codegen.CPUCodeLibrary):
    exports: dict[str, Callable[..., Any]]  # by their symbols

    def _optimize_functions(self, module: Any) -> None:
        """The one pass over the whole module covers this."""

    def _optimize_final_module(self) -> None:
        specialise(self._final_module, self.exports)
        super()._optimize_final_module()

    def _finalize_final_module(self) -> None:
        """Nothing runs from here: `Library` loads the object code."""
        self._finalized = True

    def emit(self) -> bytes:
        self.finalize()
        needs = [each.name for each in self._final_module.functions if each.is_declaration]
        if runtime := [name for name in needs if name.startswith(("numba_", "NRT_", "Py"))]:
            raise TypeError(f"compiled code can't allocate or use Python objects: {runtime}")
        return self._codegen._tm.emit_object(self._final_module)


def compile_object(
    exports: Sequence[Callable[..., Any]], export_symbols: Sequence[str], checked: bool
) -> bytes:
    """Object code in which each export has its symbol and numba's calling convention."""
    functions = reachable(exports)
    symbols = {each: f"{each.__name__}.{number}" for number, each in enumerate(functions)}
    symbols |= dict(zip(exports, export_symbols, strict=True))
    with compiler_lock.global_compiler_lock:
        CHECKED.set(checked)
        library = _ObjectFile(cpu_target.target_context.codegen(), "voidmind")
        library.exports = dict(zip(export_symbols, exports, strict=True))
        for function in functions:
            if mark_of(function) is Mark.COMPILED:
                _add(
                    library,
                    _for_numba(function, symbols),
                    signature_of(function),
                    symbols[function],
                )
        return library.emit()


def _for_numba(function: Any, symbols: dict[Any, str]) -> FunctionType:
    """A copy of the function that sees numba's view of its globals."""

    def translate(value: Any) -> Any:
        if mark_of(value):
            return _Typed(Callee(value, symbols[value]))
        if isinstance(value, type) and issubclass(value, Record):
            return _Typed(Callee(value, ""))
        if isinstance(value, type) and issubclass(value, IntEnum):
            return _Typed(Codes(value))
        if isinstance(value, tuple):
            return tuple(translate(each) for each in value)
        return int(value) if isinstance(value, IntEnum) else value

    values = {name: translate(value) for name, value in outside_values(function).items()}
    cells = tuple(CellType(values[name]) for name in function.__code__.co_freevars)
    return FunctionType(function.__code__, function.__globals__ | values, closure=cells)


def _add(library: _ObjectFile, function: FunctionType, sig: Any, symbol: str) -> None:
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.nrt = False
    flags.error_model = "numpy"
    flags.auto_parallel = ParallelOptions(False)
    typing, target = cpu_target.typing_context, cpu_target.target_context
    try:
        result = compiler.compile_extra(
            typing, target, function, sig.args, sig.return_type, flags, {}, library=library
        )
    except NumbaError as error:
        error.add_note(f"while compiling {function.__module__}.{function.__qualname__}")
        raise
    # numba's own name for the function isn't known until now, so callers go through this stub.
    module = library.create_ir_module(symbol)
    prototype = target.call_conv.get_function_type(sig.return_type, sig.args)
    stub = ir.Function(module, prototype, symbol)
    body = cgutils.get_or_insert_function(module, prototype, result.fndesc.llvm_func_name)
    builder = ir.IRBuilder(stub.append_basic_block())
    builder.ret(builder.call(body, stub.args))
    library.add_ir_module(module)
