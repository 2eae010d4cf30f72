"""A file that is given to the wrong reader is told for what it is."""

import pytest
from list_samples import FLEET
from support.importing import upload

from voidmind.scenarios import VoidmindError, load
from voidmind.scenarios.imports.importing import import_files
from voidmind.scenarios.library import library_named


@pytest.mark.parametrize("text", ["library: Navy\n", "# A fight\ngame: void\n", '{"game": "void"}'])
def test_our_own_file_needs_no_importing(text):
    with pytest.raises(VoidmindError, match="needs no importing"):
        import_files([upload(text)])


def test_a_roster_is_no_library(tmp_path):
    (tmp_path / "fleet.ros").write_text(FLEET)
    (path := tmp_path / "a.yaml").write_text("game: torpedo\nlibraries: [fleet.ros]\n")
    for read in lambda: library_named("fleet.ros", tmp_path), lambda: load(path):
        with pytest.raises(VoidmindError, match="this is a BattleScribe roster"):
            read()
