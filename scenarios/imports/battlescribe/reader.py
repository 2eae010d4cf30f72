"""A BattleScribe or New Recruit file as a library, for whichever game has its stat line."""

from ....rules.core import VoidmindError
from ....rules.text.wording import in_words
from ...files.kinds import FileKind
from ...plugins.register import all_games, game_entry
from ..batch import ImportBatch, LibraryData, Upload
from ..section import SectionWriter, tidy
from .catalogues import catalogue_list
from .neighbours import neighbours_of
from .parsing import ListNode, parsed
from .rosters import profile_of, roster_list
from .selections import ListConverter, Profile

FORMAT = "battlescribe"


def read(upload: Upload, batch: ImportBatch) -> LibraryData:
    root = parsed(upload)
    name = tidy(root["name"]) or tidy(upload.stem) or "Imported"
    is_roster = upload.kind in (FileKind.ROSTER, FileKind.JSON_ROSTER)
    found = None if is_roster else neighbours_of(root, upload, batch)
    system = found.system_name if found else tidy(root["gameSystemName"])
    missing = f"needs {in_words(found.missing)}" if found and found.missing else ""
    advice = "Put what is missing in the same folder, or import the files together."
    profiles = [each for file in (found.files if found else [root]) for each in _profiles(file)]
    game, converter = _game_for(profiles, upload, batch)
    if converter is None:
        if missing and not any(map(_is_stat_line, profiles)):
            raise VoidmindError(f"{upload.name}: {missing}. {advice}")
        if upload.kind == FileKind.GAME_SYSTEM and len(batch.uploads) > 1:
            return {"library": name}  # it has come for the sake of a catalogue
        raise VoidmindError(f"{upload.name}: {_why_not(profiles, system)}")
    army = (
        catalogue_list(found, name, upload.name) if found else roster_list(root, name, upload.name)
    )
    writer = SectionWriter(upload.name, batch.kept.setdefault((__name__, game), {}))
    converter.convert(army, writer)
    if not writer.section:
        reason = f"{missing}. {advice}" if missing else f"has no {converter.what}."
        raise VoidmindError(f"{upload.name}: {reason}")
    writer.leave_out(name, army.rules, "rules for the whole force, with no equivalent here")
    notes = [f"{name} {missing}, so it is incomplete. {advice}"] if missing else []
    return {"library": name, "notes": notes + writer.notes(), game: writer.section}


def _profiles(file: ListNode) -> list[Profile]:
    return [profile_of(e) for key, e in file.walk() if key in ("profiles", "sharedProfiles")]


def _game_for(
    profiles: list[Profile], upload: Upload, batch: ImportBatch
) -> tuple[str, ListConverter | None]:
    for entry in all_games() if profiles else ():
        converter = entry.converters.get(FORMAT)
        if converter and any(map(converter.is_piece, profiles)):
            if batch.game not in (None, entry.name):
                raise VoidmindError(
                    f"{upload.name}: has {converter.what}, which are for {entry.title.lower()}, "
                    f"not {game_entry(batch.game).title.lower()}."
                )
            return entry.name, converter
    return "", None


def _is_stat_line(profile: Profile) -> bool:
    return len(profile.values) > 4 and "weapon" not in profile.type.lower()


def _why_not(profiles: list[Profile], system: str) -> str:
    if not profiles:
        return "holds no stats of any ship or unit."
    takers = [(each.converters.get(FORMAT), each.title.lower()) for each in all_games()]
    known = in_words(f"{converter.what} (for {title})" for converter, title in takers if converter)
    can = f"Voidmind imports {known}."
    if not (lines := list(filter(_is_stat_line, profiles))):
        return (
            f"has no ships or units that can be imported{f' from {system}' * bool(system)}. {can}"
        )
    line = max(lines, key=lambda each: (each.type in ("Unit", "Model"), len(each.values)))
    keys = ", ".join(map(tidy, list(line.values)[:12]))
    return (
        f"is for another edition or game{f', {system}' * bool(system)}. Its stats are {keys}. {can}"
    )
