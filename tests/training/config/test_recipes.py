import pytest

from voidmind.scenarios import VoidmindError
from voidmind.training.config.ppo import Ppo
from voidmind.training.config.recipe import PPO_STEPS, Recipe, load_recipe

# The example in the manual of release 0.1.0.
OLD = """\
scenarios: 1000
stages:
  - {steps: 500000, time: 1, study: {teacher: scripted}}
  - {steps: 5000000, time: 9, ppo: {entropy: 0.05}}
"""
TAUGHT = {"stages": [{"steps": 7, "study": {}}]}


@pytest.fixture
def read(tmp_path):
    def read(text, *options):
        (path := tmp_path / "recipe.yaml").write_text(text, "utf-8")
        return load_recipe(path, "void", *options)

    return read


@pytest.fixture
def own():
    return load_recipe(None, "void")


def test_a_file_changes_only_its_own_keys(read, own, caplog):
    assert read("Scenarios: 7\n") == own.model_copy(update={"scenarios": 7})
    assert read("version: 1\ntrials: 3\n") == own.model_copy(update={"trials": 3})
    assert not caplog.records


@pytest.mark.parametrize("method", ["self-play", "Self Play", "self_play", "PPO"])
def test_a_whole_recipe_reads_back(read, method):
    recipe = read(f"method: {method}\n")
    assert recipe.method == ("ppo" if method == "PPO" else "self-play")
    assert load_recipe(recipe.as_data(short=False), "void") == load_recipe(recipe, "void") == recipe


def test_ppo_takes_the_games_network_but_a_budget_of_its_own(read, own):
    assert read("method: ppo\n") == Recipe(method="ppo", steps=PPO_STEPS, network=own.network)
    assert read("steps: 5\n", "ppo") == Recipe(method="ppo", steps=5, network=own.network)


def test_ppos_settings_without_its_method_get_a_warning(read, caplog):
    assert read("ppo: {epochs: 2}\n", "ppo").ppo.epochs == 2 and not caplog.records
    assert read("ppo: {epochs: 2}\n").method == "self-play"
    assert "do nothing without 'method: ppo'" in caplog.text


@pytest.mark.parametrize("start", ["", "version: 1\n", "Version: '1'\n"])
def test_old_stages_with_ppo_become_one_run_of_it(read, own, caplog, start):
    assert read(start + OLD) == Recipe(
        method="ppo", steps=5_500_000, scenarios=1000, network=own.network, ppo=Ppo(entropy=0.05)
    )
    (warning,) = caplog.messages
    assert warning.endswith("now trains by PPO alone. It ignores study and time.")


def test_old_keys_move_to_their_new_places(caplog):
    stages = [{"steps": 1, "ppo": {"clip": 0.1}}, {"steps": 2, "ppo": {"Horizon": 0.5}}]
    network = {"Entity width": 128, "whole": ["ships"], "focus": ["acting"]}
    old = {"stages": stages, "network": network, "pool": 2, "exploit": {"epochs": 3}}
    moved = {"entity_width": 128, "whole": ["ships"], "pool": 2}
    recipe = load_recipe(old, "void")
    assert recipe.ppo == Ppo(gae_lambda=0.5, **moved) and recipe.steps == 3
    assert recipe.network.as_data() == {"focus": ["acting"]}
    assert caplog.messages[0].endswith("It ignores stages[1].ppo.")
    assert load_recipe(old, "void", is_exploiting=True).ppo == Ppo(epochs=3, **moved)


def test_teachers_alone_become_self_play(own, caplog):
    rest = {"search": {"breadth": 3}, "promotion": 0.6, "network": {"summary_width": 256}}
    recipe = load_recipe(TAUGHT | rest, "void")
    assert (recipe.method, recipe.steps, recipe.self_play) == ("self-play", 7, own.self_play)
    (warning,) = caplog.messages
    assert warning.endswith("It ignores network.summary_width, study, search and promotion.")


def test_an_old_recipe_follows_the_network_that_it_fine_tunes(read, caplog):
    assert read(OLD, "self-play").method == "self-play" and "It ignores ppo, " in caplog.text
    assert load_recipe(TAUGHT, "void", "ppo").method == "ppo"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("stages:\n  - steps: 5\n    ppo: {entropi: 1}\n", r"line 3: stages.1..ppo.*'entropy'"),
        ("stages:\n  - steps: 5\n", "line 2: .*either 'study"),
        ("stages: []\n", "line 1: stages: must hold at least 1"),
        ("pool: 2\ntrials: many\n", "line 2: trials: must be a whole number"),
        ("network:\n  entity_width: 0\n", "line 2: network.entity_width: must be"),
        ("version: 1\nmethod: ppo\n", "line 2: method: isn't a known key"),
        ("version: 2\npool: 2\n", "line 2: pool: isn't a known key"),
        ("method: ppo\nstages: []\n", "line 2: stages: isn't a known key"),
        ("version: 3\nnew: 1\n", "line 1: version: .*Upgrade Voidmind"),
        ("method: dqn\n", "line 1: method: must be 'self-play' or 'ppo'"),
        ("- ppo\n", "must be keys and values"),
    ],
)
def test_a_mistake_has_its_line(read, text, message):
    with pytest.raises(VoidmindError, match=f"recipe.yaml.*{message}"):
        read(text)
