"""Measure how oversized and deeply nested files are refused: python tools/oversized_files.py

Each is given to the command line in a process of its own, so the figures include starting up.
The time is processor time. Each is stopped at ten times the time limit, or at 4 GB of addresses. It
needs Linux. Name some files to try only those.
"""

import io
import os
import resource
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from openpyxl import Workbook

MAX_SECONDS, MAX_MEGABYTES = 2, 500

_VOID = "game: void\nplayers: cruiser\nnpc: [raider]\n"
_VOID_JSON = '{"game": "void", "players": "cruiser", "npc": ['
_SAVED = '{"format": "voidmind-game", "version": 1, "seed": 1, "scenario": {}, "history": ['
_MAP = '{"resolution": {"map_size": {"x": 400, "y": 400}}, "line_of_sight": [['
_ALIASES = "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 30))
_MERGES = "".join(f"a{n}: &a{n} {{<<: *a{n - 1}, b{n}: *a{n - 1}}}\n" for n in range(1, 60))
_CORNERS = ",".join(f'{{"x": {x}, "y": {y}}}' for x, y in ((1, 1), (399, 1), (399, 399), (1, 399)))
_STATS = "".join(
    f'<characteristic name="{each}">4</characteristic>'
    for each in ("WS", "BS", "S", "T", "W", "I", "A", "Ld", "Sv")
)
_LINE = (
    f'<profiles><profile name="a"><characteristics>{_STATS}</characteristics></profile></profiles>'
)
_ROSTER = '<roster name="a"><forces><force><selections>'
_END_OF_ROSTER = "</selections></force></forces></roster>"
_ENTITIES = "".join(f'<!ENTITY a{n} "{f"&a{n - 1};" * 10}">' for n in range(1, 30))
_ACTOR = '{"type": "starship", "system": {"manoeuvrability": 1, "detection": 1, "a": '
_SHEET = "Name,Class\n"
_CELLS = '<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData>'
_END_OF_CELLS = "</sheetData></worksheet>"


def _links(entries: int, each: int) -> str:
    """A catalogue in which every entry links to the next, so many times."""
    link = '<entryLink targetId="e{}"/>'
    body = "".join(
        f'<selectionEntry id="e{n}" name="e{n}">{_LINE}'
        f"<entryLinks>{link.format(n + 1) * each}</entryLinks></selectionEntry>"
        for n in range(entries)
    )
    return f'<catalogue id="a"><selectionEntries>{body}</selectionEntries></catalogue>'


# The start, what is repeated, how often, and the end. Many stop just short of a limit on size.
FILES = {
    "alias-bomb.yaml": ("a0: &a0 [x]\n", _ALIASES, 1, ""),
    "merge-bomb.yaml": ("a0: &a0 {x: 1}\n", _MERGES, 1, ""),
    "deep.yaml": ("", "[", 260_000, ""),
    "wide.yaml": ("[", "a,", 130_000, "]"),
    "long-story.yaml": (f"{_VOID}story: ", "a ", 130_000, ""),
    "tabs.yaml": (f"{_VOID}story: ", "a\t", 130_000, ""),
    "curly.yaml": (f"{_VOID}story: ‘", "’ a", 80_000, ""),
    "commas.json": (_VOID_JSON[:-1] + '"', "a,", 490_000, '"}'),
    "accents.yaml": (f"{_VOID}name: a", "\u0301\u0323", 65_000, ""),
    "huge.yaml": ("", "a: b\n", 40_000_000, ""),
    "deep.json": ("", '{"a":', 900_000, ""),
    "many-ships.json": (_VOID_JSON, "{},", 490_000, "{}]}"),
    "late-repeat.json": ('{"a": [', '{"b":1},', 490_000, '{}], "a": 1}'),
    "many-steps.json": (_SAVED, '{"dice":[1]},', 240_000, '{}], "position": {}}'),
    "deep.dd2vtt": ('{"a":', "[", 900_000, "}"),
    "huge.dd2vtt": ('{"image": "', "AAAA", 50_000_000, '"}'),
    "long-text.dd2vtt": ('{"a": "', "AAAA", 33_000_000, '"}'),
    "emoji.dd2vtt": ('{"name": "\U0001f680", "image": "', "AAAA", 33_000_000, '"}'),
    "many-pictures.dd2vtt": ("{", '"image":"",', 12_000_000, "}"),
    "many-points.dd2vtt": (_MAP, '{"x": 1, "y": 1},', 300_000, "{}]]}"),
    "many-walls.dd2vtt": (_MAP, f"{_CORNERS},", 24_000, '{"x": 1, "y": 1}]]}'),
    "vast-hall.dd2vtt": (_MAP, f"{_CORNERS},", 1, '{"x": 1, "y": 1}]]}'),
    "entity-bomb.ros": ('<!DOCTYPE roster [<!ENTITY a0 "a">', _ENTITIES, 1, "]><roster >&a29;"),
    "huge.ros": (_ROSTER, "<a/>", 50_000_000, ""),
    "deep.ros": (_ROSTER, "<selection><selections>", 49_000, ""),
    "many-tags.ros": (_ROSTER, "<a/>", 99_000, _END_OF_ROSTER),
    "many-attributes.ros": ("<roster ", 'a="" ', 499_000, "/>"),
    "many-units.ros": (_ROSTER, f"<selection>{_LINE}</selection>", 3_700, _END_OF_ROSTER),
    "zip-bomb.rosz": (_ROSTER, " " * 100, 4_000_000, _END_OF_ROSTER),
    "long-text.rosz": ('<roster name="\U0001f680">', "AAAA", 4_000_000, "</roster>"),
    "link-bomb.cat": ("", _links(20, 10), 1, ""),
    "link-chain.cat": ("", _links(2000, 1), 1, ""),
    "deep-roster.json": ('{"roster": {', '"forces": [{', 400_000, ""),
    "deep-actor.json": (_ACTOR, '{"a":', 900_000, ""),
    "huge-actor.json": (f'{_ACTOR}"', "AAAA", 50_000_000, '"}}'),
    "many-items-actor.json": (_ACTOR + '1}, "items": [', "{},", 490_000, "{}]}"),
    "many-actors.jsonl": ("", _ACTOR + "1}}\n", 40_000, ""),
    "huge.csv": (_SHEET, "Wren,frigate\n", 15_000_000, ""),
    "many-rows.csv": (_SHEET, "Wren,frigate\n", 150_000, ""),
    "blank-rows.csv": (_SHEET, "\n", 2_000_000, ""),
    "wide.csv": (_SHEET, "a,", 1_000_000, ""),
    "long-cell.csv": (f'{_SHEET}Wren,"', "a ", 1_000_000, '"'),
    "zip-bomb.xlsx": (_CELLS, " " * 100, 4_000_000, _END_OF_CELLS),
    "many-cells.xlsx": (_CELLS, "<row><c><v>1</v></c></row>", 140_000, _END_OF_CELLS),
    "deep.xlsx": (_CELLS, "<a>", 390_000, _END_OF_CELLS),
    "many-tags.xlsx": (_CELLS, "<a/>", 1_000_000, _END_OF_CELLS),
    "entity-bomb.xlsx": ('<!DOCTYPE a [<!ENTITY a0 "a">', _ENTITIES, 1, f"]>{_CELLS}&a29;"),
}


def write(path: Path) -> Path:
    """In pieces, since a child process is charged with its parent's memory."""
    start, repeated, times, end = FILES[path.name]
    with path.open("w", encoding="utf-8") as file:
        file.write(start)
        file.writelines(repeated * min(10_000, times - done) for done in range(0, times, 10_000))
        file.write(end)
    if path.suffix == ".rosz":
        plain = path.rename(path.with_suffix(".ros"))
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.write(plain, plain.name)
    elif path.suffix == ".xlsx":
        _as_workbook(path)
    return path


def _as_workbook(path: Path) -> None:
    """With what the file holds now as its only sheet."""
    plain, empty, sheet = path.rename(path.with_suffix(".xml")), io.BytesIO(), "worksheets/sheet1"
    Workbook().save(empty)
    with zipfile.ZipFile(empty) as source, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as book:
        for name in source.namelist():
            if sheet in name:
                book.write(plain, name, compresslevel=1)
            else:
                book.writestr(name, source.read(name))


def _cap() -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (10 * MAX_SECONDS, 10 * MAX_SECONDS))
    resource.setrlimit(resource.RLIMIT_AS, (2**32, 2**32))


def measure(path: Path) -> tuple[bool, float, int]:
    """Whether it is refused as a mistake, in how many seconds and in how many megabytes."""
    is_scenario = path.suffix in (".yaml", ".json") and not path.stem.endswith(("roster", "actor"))
    importer = "import-map" if path.suffix == ".dd2vtt" else "import"
    command = ["check", path] if is_scenario else [importer, path, "--out", f"{path}.yaml"]
    child = subprocess.Popen(
        [sys.executable, "-m", "voidmind.app", *command], stderr=subprocess.DEVNULL, preexec_fn=_cap
    )
    _, status, used = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    return child.returncode == 2, used.ru_utime + used.ru_stime, used.ru_maxrss // 1024


def main() -> None:
    failed = False
    for name in sys.argv[1:] or FILES:
        with tempfile.TemporaryDirectory() as folder:
            is_refused, seconds, megabytes = measure(write(Path(folder) / name))
        is_fine = is_refused and seconds <= MAX_SECONDS and megabytes <= MAX_MEGABYTES
        print(f"{name:22}{seconds:4.1f} s {megabytes:4} MB{'' if is_fine else '  FAILED'}")
        failed |= not is_fine
    raise SystemExit(failed)


if __name__ == "__main__":
    main()
