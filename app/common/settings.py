"""How a game is being played. It is kept in the saved game's `table`, as `play` keeps it."""

from contextlib import suppress

from pydantic import BaseModel, ConfigDict, Field

from ...agents import Character, Difficulty, Temperament
from ...agents.character import TRAITS, read_traits
from ...agents.names import default_agent, split_name, with_traits
from ...rules.core import VoidmindError
from ...scenarios import Game
from .seating import PERSON, DiceMode, Seating


class Body(BaseModel):
    """A request, which has no keys but its own."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Traits(Body):
    difficulty: Difficulty = Difficulty.HARD
    temperament: Temperament | None = None

    @property
    def character(self) -> Character:
        return Character(self.difficulty, self.temperament)

    def agent(self, game: Game) -> str:
        """A saved game may name any agent, but only its traits are ever used here."""
        name = default_agent(game.position.rules)
        return with_traits(name, self.difficulty, self.temperament)


class TableSettings(Traits):
    players: int = Field(
        default=0, ge=0, le=1, description="The side whose view the players are shown."
    )
    dice: DiceMode = DiceMode.AUTO
    automatic: bool = Field(
        default=False, description="The commander plays the other side unasked."
    )

    @staticmethod
    def of(game: Game) -> "TableSettings":
        seats = [game.table.get(side, PERSON) for side in game.opening.sides]
        players, character = int(seats[0] != PERSON == seats[1]), Character()
        if (side := game.table.get("players_side")) in game.opening.sides:
            players = game.opening.sides.index(side)
        enemy = seats[1 - players]
        with suppress(VoidmindError):
            traits = split_name(game.table.get("commander", "") if enemy == PERSON else enemy)[1]
            character = read_traits([each for each in traits if each in TRAITS])
        return TableSettings(
            difficulty=character.difficulty,
            temperament=character.temperament,
            players=players,
            dice=DiceMode.MANUAL if game.table.get("dice") == DiceMode.MANUAL else DiceMode.AUTO,
            automatic=game.table.get("automatic") == "on",
        )

    def apply(self, game: Game) -> None:
        """The seats, where `play` may have put any agent, change only if they must."""
        sides, seating = game.opening.sides, {"players", "difficulty", "temperament"}
        is_same = self.model_dump(include=seating) == TableSettings.of(game).model_dump(
            include=seating
        )
        if not (is_same and game.table.keys() >= set(sides)):
            agent = self.agent(game)
            seats = (agent, PERSON) if self.players else (PERSON, agent)
            game.table |= Seating(seats, self.dice).as_table(game.position.rules)
            for key in "players_side", "commander":
                game.table.pop(key, None)
        game.table |= {"dice": self.dice.value, "automatic": "on" if self.automatic else "off"}


def reseat(game: Game, seating: Seating) -> None:
    """Seat `play`'s players. What the table read from the old seats is then kept by name."""
    before = TableSettings.of(game)
    game.table |= seating.as_table(game.position.rules)
    if "automatic" in game.table and seating.people != [before.players]:
        side = game.opening.sides[before.players]
        game.table |= {"players_side": side, "commander": before.agent(game)}


def is_paused(game: Game) -> bool:
    """Whether a commander on automatic waits for the GM. Its move would end the redo list."""
    return bool(game.undone) or game.table.get("paused_at") == str(len(game.history))


def set_paused(game: Game, paused: bool) -> None:
    """A pause names its step, so that it ends when anything plays on."""
    game.table.pop("paused_at", None)
    if paused and TableSettings.of(game).automatic:
        game.table["paused_at"] = str(len(game.history))
