"""The keys for a crew's skills and its officers."""

from typing import Any

from pydantic import model_serializer

from ....scenarios.schema.model import Model, Name, PieceFile, key
from ..rules.codes import Skill
from .values import SkillRating


class SkillsFile(Model):
    """Skills. Each is a rating such as '60' or, with a sign, a bonus on the crew's rating such as
    '+20'."""

    pilot: SkillRating | None = key(None, "Pilot, as a rating or a bonus.")
    ballistic_skill: SkillRating | None = key(None, "Ballistic Skill, as a rating or a bonus.")
    tech_use: SkillRating | None = key(None, "Tech-Use, as a rating or a bonus.")
    scrutiny: SkillRating | None = key(None, "Scrutiny, as a rating or a bonus.")
    command: SkillRating | None = key(None, "Command, as a rating or a bonus.")
    medicae: SkillRating | None = key(None, "Medicae, for triage.")
    willpower: SkillRating | None = key(None, "Willpower, for holding fast.")
    charm: SkillRating | None = key(None, "The better of Charm and Intimidate, for backs into it.")
    deceive: SkillRating | None = key(
        None, "The better of Deceive and Blather, for disinformation."
    )


SKILLS = {name: Skill[name.upper()] for name in SkillsFile.model_fields}


class OfficerFile(PieceFile):
    """An officer. One with skills is written '{name: Ann, skills: {pilot: 55}}'."""

    name: Name = key(..., "What the log calls the officer.")
    skills: SkillsFile = key(SkillsFile(), "Those in which the officer is better than the crew.")

    shorthand = "name"

    @model_serializer(mode="wrap")
    def _as_text(self, serialize: Any) -> Any:
        data = serialize(self)
        return data if data.get("skills") else data["name"]
