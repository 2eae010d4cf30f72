"""The campaigns in the games folder. One is found by its id in the listing, never by a path."""

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from ....rules.core import VoidmindError
from ....scenarios.campaigns.campaign import Campaign
from ....scenarios.campaigns.file import read_campaign
from ....scenarios.files.disk import is_taken
from ....scenarios.files.documents import parse_document
from ....scenarios.files.kinds import CAMPAIGN, is_campaign
from ....scenarios.files.store import SaveConflict, SaveFile
from ....scenarios.save_folder import SaveFolder
from ..errors import Refusal

_STALE = "The campaign has been changed elsewhere, so that wasn't done. This is how it stands now."


@dataclass(frozen=True)
class ListedCampaign:
    id: str
    name: str
    saved_at: float  # seconds since 1970
    fights: int = 0
    under_way: int = 0
    problem: str = ""  # why it can't be opened


def _listed(path: Path) -> ListedCampaign | None:
    """None for another kind of file. One that can't be parsed is among the damaged games."""
    content, saved_at = SaveFile.read(path)[1], path.stat().st_mtime
    if CAMPAIGN.encode() not in content.replace(b"\0", b""):
        return None
    if not is_campaign((document := parse_document(content, Path(path.name))).data):
        return None
    try:
        file = read_campaign(document)
    except VoidmindError as error:
        return ListedCampaign(path.stem, path.name, saved_at, problem=str(error))
    results = [each.fight.result for each in file.story if each.fight]
    return ListedCampaign(path.stem, file.name, saved_at, len(results), results.count(None))


class CampaignFolder:
    def __init__(self, saves: SaveFolder) -> None:
        self._saves, self._lock = saves, threading.Lock()

    def files(self) -> dict[str, Path]:
        """No links, since a campaign's fights are saved beside wherever it really is."""
        return {id: path for id, path in self._saves.files().items() if not path.is_symlink()}

    def listing(self) -> list[ListedCampaign]:
        found = []
        for path in self.files().values():
            with suppress(VoidmindError, OSError):
                found += filter(None, [_listed(path)])
        return sorted(found, key=lambda each: -each.saved_at)

    def path(self, id: str) -> Path:
        if (path := self.files().get(id)) is None:
            raise Refusal(404, "There is no such campaign in the folder.")
        return path

    def load(self, id: str) -> Campaign:
        return Campaign.load(self.path(id))

    def create(self, name: str) -> Campaign:
        stem = "-".join(re.findall(r"\w+", name.lower())[:8]) or "campaign"
        with self._lock:
            if is_taken(path := self._saves.path / f"{stem}.json"):
                raise Refusal(409, f"The folder already has {path.name}. Choose another name.")
            return Campaign.create(path, name)

    @contextmanager
    def changing(self, id: str, revision: str) -> Iterator[Campaign]:
        """A request that is sent twice finds a newer revision the second time."""
        with self._lock:
            if (campaign := self.load(id)).file.revision != revision:
                raise Refusal(409, _STALE)
            try:
                yield campaign
            except SaveConflict:
                raise Refusal(409, _STALE) from None

    def remove(self, id: str) -> None:
        with self._lock:
            if not _listed(path := self.path(id)):
                raise Refusal(404, "There is no such campaign in the folder.")
            self._saves.remove(path)
