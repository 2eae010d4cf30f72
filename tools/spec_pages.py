"""Each built-in game's page of observations and actions, made from its source.

Shapes, bounds, codes and names come from the records and the action space. The words come from the
docstrings of the two modules and of the row records, and from the comments on fields and on
`ActionKind` members. A comment at the end of a line, or a `#:` comment above it, describes that
line. A plain comment on a line of its own heads all the lines below it.
"""

# pyright: reportMissingImports=false
import ast
import inspect
import io
import re
import sys
import textwrap
import tokenize
from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import cache
from importlib import import_module
from itertools import groupby
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from voidmind.rules.core import Rules
from voidmind.rules.core.action_space import Parts, slug
from voidmind.rules.core.observations import ObservationTable, tables_of
from voidmind.rules.jit.records import Row, size_of
from voidmind.scenarios import GameEntry, all_games

FOLDER = Path(__file__).parents[1] / "docs" / "research" / "specs"
MAX_LABELS = 12  # a part with more values than this is shown by its first few and its last


class Declaration(NamedTuple):
    """A field or an enum member, as its source has it."""

    name: str
    annotation: ast.expr | None
    heading: str
    meaning: str


def pages() -> dict[Path, str]:
    built_in = [each for each in all_games() if each.rules_source.startswith("voidmind.games.")]
    return {FOLDER / f"{entry.name}.md": "\n\n".join(_page(entry)) + "\n" for entry in built_in}


def _page(entry: GameEntry) -> Iterator[str]:
    rules = entry.rules
    yield f"# {entry.title}: observations and actions"
    yield "<!-- tools/spec_pages.py writes this page from the game's source. -->"
    yield from _paragraphs(
        f"The environment is `{entry.env_id}`. Side 0 is `{rules.sides[0]}` and side 1 is "
        f"`{rules.sides[1]}`. The game's page says [who wins](../../games/{entry.name}.md#who-wins)"
        ", and [Environments](../environments.md) covers rewards, shaping and truncation."
    )
    yield from _observation(rules)
    yield from _actions(rules)


def _observation(rules: Rules) -> Iterator[str]:
    tables = tables_of(rules.observation)
    yield "## Observation"
    yield from _paragraphs(
        sys.modules[rules.observation.__module__].__doc__,
        f"It is a `Dict` of {len(tables)} `uint8` tables, with the same shapes in every scenario. "
        "Unused rows are zero, and so is a one-hot list where none of it applies. A list `x` takes "
        "the columns `x_0`, `x_1` and so on, and its meaning says what each number stands for. "
        f"The page on [scenarios](../../gm/scenarios/{rules.name}.md) explains steps and phases.",
    )
    first_with: dict[type, str] = {}
    for table, declared in zip(tables, _declarations(rules.observation), strict=True):
        record = _element(rules.observation.FIELDS[table.name][0])
        first = first_with.setdefault(record, table.name)
        opening = f"Shape {table.shape}. {_sentence(declared.meaning)}"
        yield f"### `{table.name}`"
        if first != table.name:
            yield from _paragraphs(f"{opening} Its columns are those of [`{first}`](#{first}).")
            continue
        rulings = rules.setup.FIELDS["rulings"][0].FIELDS if table.name == "rulings" else {}
        note = _on_rulings(rules.name, record, rulings) if rulings else ""
        yield from _paragraphs(f"{opening} {inspect.cleandoc(record.__doc__ or '')} {note}")
        yield from _tables(
            ("index", "column", "values", "meaning"), _columns(table, record, rulings)
        )


def _on_rulings(game: str, record: type, rulings: Iterable[str]) -> str:
    shown = " ".join(f"`{each.name}` {each.meaning}" for each in _declarations(record))
    missing = ", ".join(f"`{name}`" for name in rulings if f"`{name}`" not in shown)
    return (
        f"Each column is the [ruling](../../games/{game}.md#rulings) of that name, unless its "
        f"meaning says otherwise. There is no column for {missing}. Of those, the ones that set up "
        "the forces or the length of play show in other tables."
    )


def _columns(
    table: ObservationTable, record: Any, rulings: dict[str, Any], index: int = 0
) -> Iterator[tuple[str, list[str]]]:
    for name, annotation, heading, meaning in _declarations(record):
        shape = record.FIELDS[name][0]
        if isinstance(shape, type):
            inner = [*_columns(table, shape, {}, index)]
            title = f"{_sentence(meaning)} {inspect.cleandoc(shape.__doc__ or '')}".strip()
            yield from ((title * (not number), row) for number, (_, row) in enumerate(inner))
            index += size_of(shape)
            continue
        count = (shape.length or 0) if isinstance(shape, Row) else 1
        if isinstance(shape, Row) and annotation:
            labels = _counted_by(sys.modules[record.__module__], annotation)[:count]
            meaning = ": ".join(filter(None, (meaning, _numbered(labels))))
        # A ruling that is a choice may be stored as a flag, which has no codes of its own.
        codes = getattr(rulings[name][0] if name in rulings else _element(shape), "codes", None)
        bounds = "0 or 1" if table.highs[index] == 1 else f"0 to {table.highs[index]}"
        names = [f"`{column}`" for column in table.columns[index : index + count]]
        cells = [_span(range(index, index + count)), _span(names)]
        yield heading, [*cells, _numbered(codes) if codes else bounds, meaning]
        index += count


def _actions(rules: Rules) -> Iterator[str]:
    module = import_module(f"voidmind.games.{rules.name}.rules.actions")
    yield "## Actions"
    yield from _paragraphs(
        module.__doc__,
        f"It is `Discrete({len(rules.actions)})`, shared by both sides, with a mask. An action's "
        "name is its kind and then its parts. A kind has an action for every combination of its "
        "parts, numbered with the last part changing fastest.",
    )
    rows = []
    for name, _, heading, meaning in _declarations(module.ActionKind):
        kind = module.ActionKind[name]
        numbers = [n for n, action in enumerate(rules.actions) if action.kind == slug(kind)]
        parts = " × ".join(
            _choices(axis.labels) for axis in module._PARTS.get(kind, Parts()) if axis
        )
        example = rules.actions[numbers[len(numbers) // 3]].name
        cells = [_span(numbers), f"`{slug(kind)}`", str(len(numbers)), parts, f"`{example}`"]
        rows.append((heading, [*cells, meaning]))
    yield from _tables(("index", "kind", "count", "parts", "example", "meaning"), rows)


def _choices(labels: tuple[str, ...]) -> str:
    """Such as (`players`, `ally1` to `ally3`)."""

    def series(place: int) -> tuple[str, int]:
        found = re.fullmatch(r"(\D*)(\d+)(\D*)", labels[place])
        return (f"{found[1]}#{found[3]}", int(found[2]) - place) if found else ("", place)

    quoted = [f"`{label}`" if label else "nothing" for label in labels]
    shown = [_span([quoted[n] for n in run]) for _, run in groupby(range(len(labels)), series)]
    if len(shown) > MAX_LABELS:
        shown = [*quoted[:3], "…", quoted[-1]]
    return shown[0] if len(shown) == 1 else f"({', '.join(shown)})"


@cache
def _source(module: ModuleType) -> tuple[ast.Module, dict[int, str], dict[int, str]]:
    """Its syntax tree and, by line number, the comments that end a line and that fill one."""
    text, trailing, alone = inspect.getsource(module), {}, {}
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        if token.type == tokenize.COMMENT:
            line, column = token.start
            (trailing if token.line[:column].strip() else alone)[line] = token.string
    return ast.parse(text), trailing, alone


def _declarations(owner: type) -> Iterator[Declaration]:
    tree, trailing, alone = _source(sys.modules[owner.__module__])
    (found,) = (n for n in tree.body if isinstance(n, ast.ClassDef) and n.name == owner.__name__)
    line = found.lineno
    for node in found.body:
        above = [alone[n] for n in range(line, node.lineno) if n in alone]
        line = node.end_lineno or node.lineno
        heading = _words(each for each in above if not each.startswith("#:"))
        meaning = _words([*(c for c in above if c.startswith("#:")), trailing.get(line, "")])
        if isinstance(node, ast.AnnAssign):
            yield Declaration(ast.unparse(node.target), node.annotation, heading, meaning)
        elif isinstance(node, ast.Assign):
            yield Declaration(ast.unparse(node.targets[0]), None, heading, meaning)


def _counted_by(module: ModuleType, expression: ast.expr) -> list[IntEnum]:
    """The codes behind a list's length: those of `Move`, for `Length(STATS)` with `STATS =
    len(Move)`. There are none behind a plain number."""
    for node in ast.walk(expression):
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "Length":
            return _counted_by(module, node.args[0])
    for name in (node.id for node in ast.walk(expression) if isinstance(node, ast.Name)):
        value = getattr(module, name, None)
        if isinstance(value, tuple) or (isinstance(value, type) and issubclass(value, IntEnum)):
            return list(value)
        if (definition := _definition(module, name)) and (codes := _counted_by(*definition)):
            return codes
    return []


def _definition(module: ModuleType, name: str) -> tuple[ModuleType, ast.expr] | None:
    """Where a name is assigned within the package, and to what."""
    for node in _source(module)[0].body:
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == name:
            return module, node.value
        if isinstance(node, ast.ImportFrom) and node.level and name in (n.name for n in node.names):
            origin = import_module("." * node.level + (node.module or ""), module.__package__)
            return _definition(origin, name)
    return None


def _element(shape: Any) -> Any:
    return shape.element if isinstance(shape, Row) else shape


def _words(comments: Iterable[str]) -> str:
    return " ".join(comment.lstrip("#: ") for comment in comments).strip()


def _sentence(text: str) -> str:
    return text and f"{text[0].upper()}{text[1:].removesuffix('.')}."


def _numbered(codes: Iterable[IntEnum]) -> str:
    return ", ".join(f"{number} {slug(code)}" for number, code in enumerate(codes))


def _span(items: Any) -> str:
    return f"{items[0]} to {items[-1]}" if len(items) > 1 else str(items[0])


def _paragraphs(*texts: str | None) -> Iterator[str]:
    for text in filter(None, texts):
        for paragraph in text.split("\n\n"):
            words = " ".join(paragraph.split())
            yield textwrap.fill(words, 100, break_long_words=False, break_on_hyphens=False)


def _tables(headings: tuple[str, ...], rows: Iterable[tuple[str, list[str]]]) -> Iterator[str]:
    """Markdown tables: a row that has a heading starts a new one, under that heading."""
    groups: list[tuple[str, list[list[str]]]] = []
    for heading, cells in rows:
        if heading or not groups:
            groups.append((heading, [[*headings], ["---"] * len(headings)]))
        groups[-1][1].append(cells)
    for heading, lines in groups:
        yield from _paragraphs(heading)
        yield "\n".join(f"| {' | '.join(cells)} |".replace("|  ", "| ") for cells in lines)
