"""An open campaign. Each step is one write of its file, so it happens whole or not at all."""

import json
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ...rules.core import VoidmindError
from ...rules.core.errors import did_you_mean
from ...rules.text.wording import in_words
from ..files.disk import is_taken, real_path, user_path
from ..files.documents import MAX_JSON_BYTES, Document, parse_document
from ..files.kinds import CAMPAIGN
from ..files.spelling import matching
from ..files.store import SaveConflict, SaveFile
from ..schema.model import MAX_STORY
from .file import (
    CAMPAIGN_VERSION,
    CampaignFight,
    CampaignFile,
    CampaignStep,
    Chapter,
    RosterMember,
    read_campaign,
)


class Campaign:
    def __init__(self, content: CampaignFile, file: SaveFile, is_trial: bool = False) -> None:
        self.file, self.is_trial = file, is_trial
        self._open(content)

    def _open(self, content: CampaignFile) -> None:
        self.content = content  # as it was last read or written
        self.members = {each.id: each for each in content.members}
        self.story = {each.id: each for each in content.story}

    @staticmethod
    def create(path: str | Path, name: str = "") -> "Campaign":
        path = user_path(path)
        if is_taken(path):
            raise VoidmindError(f"{path}: already exists. Choose another name.")
        data = {"format": CAMPAIGN, "version": CAMPAIGN_VERSION, "name": name or path.stem}
        campaign = Campaign(read_campaign(Document(data, str(path))), SaveFile(path))
        campaign._write()
        return campaign

    @staticmethod
    def load(path: str | Path) -> "Campaign":
        path = user_path(path)
        # Its fights are saved beside it, so a link to it is followed.
        file, content = SaveFile.read(real_path(path) if os.path.islink(path) else path)  # noqa: PTH114
        if not content.strip():
            raise VoidmindError(f"{file.path}: is empty, and isn't a campaign.")
        return Campaign(read_campaign(parse_document(content, file.path)), file)

    def trial(self) -> "Campaign":
        """A copy whose steps are checked and told, but never taken."""
        return Campaign(self.content, self.file, is_trial=True)

    @property
    def name(self) -> str:
        return self.content.name

    def roster(self, side: str) -> list[RosterMember]:
        return [each for each in self.members.values() if each.side == side]

    def aboard(self, ship: RosterMember) -> list[RosterMember]:
        return [each for each in self.members.values() if each.aboard == ship.id]

    def full_name(self, member: RosterMember) -> str:
        """Such as "Lantern/Captain", which tells apart those who share a name."""
        return f"{self.members[member.aboard].name}/{member.name}" if member.aboard else member.name

    def named(self, name: str) -> list[RosterMember]:
        members = list(self.members.values())
        for names in [*map(self.full_name, members)], [each.name for each in members]:
            if found := matching(name, names):
                return [members[each] for each in found]
        return []

    def find(self, name: str) -> RosterMember:
        if len(found := self.named(name)) > 1:
            choices = in_words(repr(self.full_name(each)) for each in found[:5])
            raise VoidmindError(f"{name!r} is the name of several. Choose among {choices}.")
        if not found:
            hint = did_you_mean(name, (each.name for each in self.members.values()))
            raise VoidmindError(f"{name[:100]!r} isn't on either roster. {hint}".strip())
        return found[0]

    def fights(self) -> list[tuple[Chapter, CampaignFight]]:
        return [(each, each.fight) for each in self.story.values() if each.fight]

    def saved_game(self, fight: CampaignFight) -> Path:
        return self.file.path.parent / fight.file

    def fight_of(self, member: RosterMember) -> CampaignFight | None:
        """The fight that it is in, whose result has yet to come back."""
        for _, fight in self.fights():
            if not fight.result and {member.id, member.aboard} & {
                *fight.cast.values(),
                *fight.ships,
            }:
                return fight
        return None

    def require_free(self, member: RosterMember) -> RosterMember:
        for each in member, *self.aboard(member):
            if fight := self.fight_of(each):
                raise VoidmindError(
                    f"{each.name} is in fight {fight.number}, whose result hasn't come back. Play "
                    "it out, bring its result back, or cancel it."
                )
        return member

    def next_id(self) -> int:
        earlier = (each.id for each in (*self.content.members, *self.content.story))
        return max((*self.members, *self.story, *earlier), default=0) + 1

    def rewind(self, is_far_enough: Callable[[], bool]) -> int:
        """Within a step, whose undo reverses it: take back earlier steps, and say how many."""
        for taken, step in enumerate(reversed(self.content.steps)):
            if is_far_enough():
                return taken
            self._restore(step)
        return len(self.content.steps)

    def _restore(self, step: CampaignStep) -> None:
        self.members = _restored(self.members, step.members, step.remove)
        self.story = _restored(self.story, step.story, step.remove)

    def put(self, member: RosterMember) -> RosterMember:
        """Within a step."""
        self.members[member.id] = member
        return member

    def tell(self, text: str, secret: bool = False, fight: CampaignFight | None = None) -> None:
        """Add to the story, within a step."""
        number = self.next_id()
        self.story[number] = Chapter(id=number, text=text[:MAX_STORY], secret=secret, fight=fight)

    @contextmanager
    def step(self) -> Iterator[list[str]]:
        """What is changed inside is saved as one step, which the first sentence added describes."""
        told: list[str] = []
        try:
            yield told
            back = self._way_back(told[0][:MAX_STORY] if told else "")
            if (back.members or back.story or back.remove) and not self.is_trial:
                self._write(steps=[*self.content.steps, back], undone=[])
        finally:
            self._open(self.content)

    def undo(self) -> str:
        """Take back the last step, and say what it was."""
        if not self.content.steps:
            raise VoidmindError("There is nothing to undo.")
        return self._retake("steps", "undone")

    def redo(self) -> str:
        if not self.content.undone:
            raise VoidmindError("There is nothing to redo.")
        return self._retake("undone", "steps")

    def _retake(self, source: str, other: str) -> str:
        *rest, step = getattr(self.content, source)
        try:
            self._restore(step)
            back = [*getattr(self.content, other), self._way_back(step.text)]
            self._write(**{source: rest, other: back})
        finally:
            self._open(self.content)
        return step.text

    def _way_back(self, text: str) -> CampaignStep:
        members, story = self.content.members, self.content.story
        return CampaignStep(
            text=text,
            members=[each for each in members if self.members.get(each.id) != each],
            story=[each for each in story if self.story.get(each.id) != each],
            remove=sorted({*self.members, *self.story} - {each.id for each in (*members, *story)}),
        )

    def _write(self, **steps: list[CampaignStep]) -> None:
        now = {"members": list(self.members.values()), "story": list(self.story.values())}
        data = self.content.model_copy(update=now | steps).as_data()
        raw = (json.dumps(data, indent=1, ensure_ascii=False) + "\n").encode(
            errors="backslashreplace"
        )
        if len(raw) > MAX_JSON_BYTES:
            raise VoidmindError(
                f"{self.file.path}: would be over the limit of {MAX_JSON_BYTES >> 20} MB. Carry on "
                "in a new campaign, and add its members from this one."
            )
        # A file that couldn't be opened again is never written.
        content = read_campaign(parse_document(raw, Path("This step can't be saved")))
        try:
            self.file = self.file.write(raw)
        except SaveConflict:
            raise SaveConflict(
                f"{self.file.path}: was changed elsewhere meanwhile, so this step wasn't taken. "
                "Try it again."
            ) from None
        self.content = content


def _restored(now: dict[int, Any], earlier: Sequence[Any], remove: Sequence[int]) -> dict[int, Any]:
    both = now | {each.id: each for each in earlier}
    return {number: both[number] for number in sorted(both.keys() - set(remove))}
