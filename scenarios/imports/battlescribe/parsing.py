"""A file's XML, zipped or not, or New Recruit's JSON, as one kind of tree."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lxml import etree  # pyright: ignore[reportAttributeAccessIssue]

from ....rules.core import VoidmindError
from ...files.encoding import decoded
from ...files.json_text import Unreadable, parse_json
from ...files.kinds import BATTLESCRIBE, FileKind, is_zip
from ..batch import MAX_FILE_BYTES, Upload
from ..zips import unzipped

MAX_TAGS = 100_000  # opening and closing
MAX_MARKUP = 500_000  # tags and attributes
MAX_NESTING = 64
MAX_TEXT = 2000  # characters that are read of any one value
_MAX_ATTRIBUTES = 100  # of one tag
_START = 4096  # bytes, which hold the root's tag


@dataclass(eq=False)
class ListNode:
    values: dict[str, str]  # its attributes, its `description`, and its own text as `$text`
    lists: dict[str, list["ListNode"]] = field(default_factory=dict)

    def __getitem__(self, key: str) -> str:
        return self.values.get(key, "")

    def under(self, *keys: str) -> list["ListNode"]:
        return [each for key in keys for each in self.lists.get(key, ())]

    def walk(self) -> Iterator[tuple[str, "ListNode"]]:
        """Everything inside it, each with the name of its list."""
        stack = [self]
        while stack:
            for key, found in stack.pop().lists.items():
                yield from ((key, each) for each in found)
                stack += found


def as_number(text: str, otherwise: float = 0) -> float:
    return float(text) if re.fullmatch(r"-?\d{1,9}(\.\d+)?", text) else otherwise


def parsed(upload: Upload) -> ListNode:
    try:
        if upload.kind == FileKind.JSON_ROSTER:
            return _from_json(parse_json(decoded(upload.raw), MAX_NESTING)["roster"])
        return _from_xml(_root(_xml(upload)))
    except Unreadable as error:
        where = f"{upload.name}, line {error.line}" if error.line else upload.name
        raise VoidmindError(f"{where}: {error}.") from None


def identity(upload: Upload) -> tuple[str, float]:
    """Its id and revision, without reading it all. The id is empty if it can't be found."""
    try:
        start = _xml(upload, _START)[:_START].replace(b"\0", b"").decode("latin-1")
    except VoidmindError:
        return "", 0
    root = re.search(r"<(?:catalogue|gameSystem)\s[^>]*", start)
    found = dict(re.findall(r"""\s(id|revision)\s*=\s*["']([^"']*)""", root[0] if root else ""))
    return found.get("id", ""), as_number(found.get("revision", ""))


def _xml(upload: Upload, most: int | None = None) -> bytes:
    if not is_zip(upload.raw):
        return upload.raw
    members = unzipped(upload.raw, upload.name, most)
    # macOS adds a hidden twin of each file.
    names = [each for each in members if not Path(each).name.startswith("._")]
    wanted = [each for each in names if Path(each).suffix.lower() in BATTLESCRIBE] or names
    if len(wanted) != 1:
        raise Unreadable(f"is a zip of {len(wanted)} files. Unzip it, and import those you want")
    return members[wanted[0]]


def _root(raw: bytes) -> Any:
    if len(raw) > MAX_FILE_BYTES:
        raise Unreadable(f"is over the limit of {MAX_FILE_BYTES // 2**20} MB when unzipped")
    text = decoded(raw).lstrip("\ufeff \t\r\n")
    if text.count("<") > MAX_TAGS:
        raise Unreadable(f"holds over {MAX_TAGS:,} tags")
    if text.count("<") + text.count("=") > MAX_MARKUP:
        raise Unreadable(f"holds over {MAX_MARKUP:,} tags and attributes")
    if "<!DOCTYPE" in text:
        raise Unreadable("has a DOCTYPE, which BattleScribe never writes. Remove it")
    parser = etree.XMLParser(
        encoding="utf-8",  # whatever it declares, so that the parser sees what was checked
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        root = etree.fromstring(text.encode(errors="replace"), parser)
    except etree.XMLSyntaxError as error:
        if "depth" in error.msg:
            raise Unreadable(f"is nested over {MAX_NESTING} deep", error.lineno) from None
        problem = re.sub(r", line \d+, column \d+$", "", error.msg).strip()[:200]
        raise Unreadable(f"is damaged or cut short: {problem}", error.lineno) from None
    if _tag(root) not in ("roster", "catalogue", "gameSystem"):
        raise Unreadable("isn't a BattleScribe roster, catalogue or game system")
    return root


def _tag(node: Any) -> str:
    return node.tag.rpartition("}")[2]


def _from_xml(node: Any, depth: int = 1) -> ListNode:
    if depth > MAX_NESTING:
        raise Unreadable(f"is nested over {MAX_NESTING} deep", node.sourceline)
    if len(node.attrib) > _MAX_ATTRIBUTES:
        raise Unreadable(f"has a tag with over {_MAX_ATTRIBUTES} attributes", node.sourceline)
    found = ListNode({key: value[:MAX_TEXT] for key, value in node.items()})
    found.values["$text"] = (node.text or "").strip()[:MAX_TEXT]
    for child in node:
        if len(child):
            found.lists[_tag(child)] = [_from_xml(each, depth + 2) for each in child]
        else:
            found.values[_tag(child)] = (child.text or "").strip()[:MAX_TEXT]
    return found


def _from_json(data: dict[str, Any]) -> ListNode:
    found = ListNode({})
    for key, value in data.items():
        if isinstance(value, list):
            found.lists[key] = [_from_json(each) for each in value if isinstance(each, dict)]
        elif isinstance(value, bool):
            found.values[key] = str(value).lower()
        elif isinstance(value, str | int | float):
            found.values[key] = str(value).strip()[:MAX_TEXT]
    return found
