"""Write the parts of the manual that come from the code: python tools/write_docs.py [--check]

They are the editors' schema, the pages of `spec_pages.py`, and in other pages whatever lies between
two comments that name this file.
"""

# pyright: reportMissingImports=false
import argparse
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import spec_pages

from voidmind.scenarios.editing.json_schema import as_text, editor_schema
from voidmind.scenarios.files.disk import write_atomically
from voidmind.scenarios.missions.schema import MISSION_KEYS
from voidmind.scenarios.plugins.register import GameEntry, all_games
from voidmind.scenarios.schema.keys import keys_of, sections
from voidmind.scenarios.schema.rulings import declaration

DOCS = Path(__file__).parents[1] / "docs"
START = "<!-- tools/write_docs.py writes from here. -->"
END = "<!-- tools/write_docs.py writes to here. -->"


def markdown(text: str) -> str:
    """What is in 'single quotes' becomes code."""
    return re.sub(r"(?<!\w)'([^']+)'(?!\w)", r"`\1`", text).replace("|", r"\|")


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(map(markdown, line))} |" for line in lines)


def rulings_table(entry: GameEntry) -> str:
    rulings = entry.format.schema.model_fields["rulings"].default
    rows = []
    for name, key in keys_of(type(rulings)).items():
        ruling = declaration(rulings, name)
        others = key.values(but=key.default) or "".join(
            f"such as '{each}'" for each in ruling.tries[:1]
        )
        rows.append((f"'{key.name}'", f"'{key.default}'", others, ruling.origin, key.help))
    return table(("ruling", "default", "other values", "whose rule", "meaning"), rows)


def key_tables(entry: GameEntry, of_missions: bool = False) -> str:
    """The keys within a mission are the same in every game, and have a page of their own."""
    parts = []
    for section in sections(entry.format.schema):
        if any(path[0] in MISSION_KEYS for path in section.paths) != of_missions:
            continue
        rows = (
            (
                f"'{key.name}'",
                key.help,
                f"'{entry.name}'" if key.name == "game" else key.values(),
                "needed" if key.is_needed else key.default and f"'{key.default}'",
            )
            for key in section.keys
        )
        parts += [f"## {section.title}", markdown(section.introduction)]
        parts.append(table(("key", "meaning", "values", "default"), rows))
    return "\n\n".join(filter(None, parts))


def with_block(path: Path, block: str) -> str:
    before, _, rest = path.read_text("utf-8").partition(START)
    _, end, after = rest.partition(END)
    if not end:
        raise ValueError(f"{path} needs the lines {START} and {END}")
    return f"{before}{START}\n\n{block}\n\n{END}{after}"


def pages() -> dict[Path, str]:
    """The text that each page should have."""
    writers = {DOCS / "games": rulings_table, DOCS / "gm" / "scenarios": key_tables}
    blocks = {
        (path := folder / f"{entry.name}.md"): with_block(path, write(entry))
        for folder, write in writers.items()
        for entry in all_games()
    }
    missions = DOCS / "gm" / "missions.md"
    blocks[missions] = with_block(missions, key_tables(all_games()[0], of_missions=True))
    schema = {DOCS / "scenario.schema.json": as_text(editor_schema(all_games()))}
    return blocks | schema | spec_pages.pages()


def stale_pages() -> dict[Path, str]:
    return {
        path: text
        for path, text in pages().items()
        if not path.exists() or path.read_text("utf-8") != text
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only name the pages that are stale")
    is_check, stale = parser.parse_args().check, stale_pages()
    for path, text in stale.items():
        print(path.relative_to(DOCS.parent))
        if not is_check:
            write_atomically(path, text)
    raise SystemExit(1 if is_check and stale else 0)


if __name__ == "__main__":
    main()
