"""A scenario's data with every key, choice, number and name written another way."""

import unicodedata
from functools import cache
from random import Random

from support.playing import played
from voidmind.scenarios import generate, shipped
from voidmind.scenarios.editing.forms import form_schema, long_form

US = {
    "armour": "armor", "defence": "defense", "manoeuvrability": "maneuverability",
    "salvoes": "salvos", "organise": "organize", "analyse": "analyze", "immobilise": "immobilize",
}  # fmt: skip
UNITS = {"CM": " cm", "INCHES": '"', "DEGREES": "°", "PERCENT": "%", "VU": " VU", "NONE": "+"}
RANGES = "within", "beyond"  # a band's name, or a length
# Text that is no name of anything.
FREE_TEXT = {
    "game",
    "name",
    "story",
    "deck",
    "damage",
    "move_dice",
    "squadron_damage",
    "warp_blast",
}


@cache
def moments(game):
    """Openings and positions from mid-fight, with every ruling, as scenarios and as their data."""
    found = []
    for seed, scenario in enumerate([*shipped(game)[:3], generate(game, 1)]):
        history = played(scenario, seed).history
        found += [scenario, *(scenario.at(each.before) for each in Random(0).choices(history, k=3))]
    return [(each, long_form(each.file) | {"rulings": each.rulings}) for each in found]


def american(word):
    for british, own in US.items():
        word = word.replace(british, own)
    return word


def as_heading(word):
    return american(word).replace("_", " ").replace("-", " ").title()


def as_constant(word):
    return word.replace("_", "-").replace(" ", "-").upper()


def with_unit(number, field):
    is_share = field["x-unit"] == "PERCENT" and field["type"] == "number"
    return f"{100 * number if is_share else number:g}{UNITS[field['x-unit']]}"


STYLES = {
    "headings and units": (as_heading, with_unit, {True: "Yes", False: "No"}),
    "capitals and signs": (
        as_constant,
        lambda number, field: f"{number}" if "x-unsigned" in field else f"{number:+}",
        {True: "ON", False: "OFF"},
    ),
}


def respelt(scenario, data, style):
    words, numbers, flags = STYLES[style]
    schema = form_schema(scenario.entry.format.schema)

    def walk(value, field, key):
        field = field.get("anyOf", [field])[0]
        field = schema["$defs"][field["$ref"].split("/")[-1]] if "$ref" in field else field
        if isinstance(value, list):
            return [walk(each, field["items"], key) for each in value]
        if isinstance(value, dict):
            fields, other = field.get("properties", {}), field["additionalProperties"]
            return {
                words(key): walk(each, fields.get(key, other), key) for key, each in value.items()
            }
        if isinstance(value, bool):
            return flags[value]
        if not isinstance(value, str):
            return numbers(value, field)
        if key in FREE_TEXT or key == "officers" or (key in RANGES and value[0].isdigit()):
            return value.upper() if key not in ("name", "story", "officers") else value
        return unicodedata.normalize("NFD", words(value))

    return walk(data, schema, "")
