"""Games through the table's API."""

import json
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from support.learning import even_network
from support.serving import BEACHHEAD, LOCKED_ON, Seat, answer, served, settled

from voidmind.agents import Budget, advise, make_agent
from voidmind.app.table.play.open_game import OpenGame
from voidmind.scenarios import Game, load


def card(seat, name):
    found = next(each for each in seat.view["scene"]["cards"] if each["name"] == name)
    return found | {"tracks": {each["label"]: each for each in found["tracks"]}}


@pytest.mark.slow
def test_a_game_is_the_file_that_the_command_line_reads(client, folder, entry):
    """With calls out of turn and corrections among its moves."""
    seat, random, called = Seat(client, entry.default_scenario), Random(1), set()
    for step in range(48):
        if seat.view["over"]:
            break
        seat.play(random.randrange(len(seat.view["moves"])))
        if step % 8 == 7 and (calls := seat.get("calls")):
            called.add(text := random.choice(calls)["text"])
            assert text in str(seat.do("calls", text=text)["log"])
    assert called
    game = Game.load(folder / f"{seat.view['id']}.json")
    assert not game.warning and len(game.history) == seat.view["steps"]
    odds = round(game.position.true_value(0), 4)
    assert seat.get("notes")["graph"][-1] == [len(game.history), odds]
    assert seat.get(step=0)["log"] == []


def test_every_track_can_be_stepped(client, entry):
    seat = Seat(client, entry.default_scenario)
    for name in [each["name"] for each in seat.view["scene"]["cards"]][:4]:
        for label, track in card(seat, name)["tracks"].items():
            if track["place"]:
                wanted = abs(track["amount"] - 1)
                seat.do("adjust", place=track["place"], value=wanted)
                now = card(seat, name)
                assert (
                    now["gone"] if not now["tracks"] else now["tracks"][label]["amount"] == wanted
                )


def test_a_crew_with_no_morale_surrenders(client):
    seat = Seat(client, "pursuit")
    assert card(seat, "Lurcher")["acts"]
    seat.do("adjust", place=card(seat, "Lurcher")["tracks"]["Morale"]["place"], value=0)
    assert card(seat, "Lurcher")["marks"] == ["surrendered"]


def test_a_ship_can_be_struck_off_while_its_roll_is_due(client):
    seat, random = Seat(client, "screen", dice="manual"), Random(1)
    while not (due := seat.position()["turn"].get("pending")):
        moves = seat.view["moves"]
        seat.play(random.randrange(len(moves))) if moves else seat.do("dice", typed=None)
    seat.do("adjust", place=card(seat, due["ship"])["tracks"]["Hits"]["place"], value=0)
    assert card(seat, due["ship"])["gone"]


def test_undo_and_redo_outlast_the_server(client, folder):
    seat = Seat(client, "ambush", dice="manual")
    opening = seat.view
    rolling = seat.do("moves", actions=["npc-fire npc1 weapon2 players"])
    assert "1 to 10, not 11" in seat.send("dice", typed="11").text
    played = seat.do("dice", typed="9")
    assert seat.do("undo")["roll"] == rolling["roll"]
    assert seat.do("undo")["scene"] == opening["scene"] and not seat.view["can_undo"]
    with served(folder) as seat.client:
        seat.do("redo")
        assert seat.do("redo") == played
        seat.do("undo")
        assert not seat.do("dice", typed="1")["can_redo"]


def test_a_roll_of_several_draws_is_saved_after_each(client, folder):
    seat = Seat(client, LOCKED_ON, dice="manual")
    first = seat.do("moves", actions=["fire enemy1", "pass"])["roll"]
    assert "re-roll" in seat.do("dice", typed="=1")["roll"]["purpose"]
    assert Game.load(folder / f"{seat.view['id']}.json").thrown == [1]
    assert seat.do("undo")["roll"] == first


def test_a_stale_tab_changes_nothing(client):
    seat = Seat(client, "ambush")
    actions = [[each["action"]] for each in seat.view["moves"][:3]]
    with ThreadPoolExecutor() as tabs:
        replies = tabs.map(lambda each: seat.send("moves", actions=each), actions)
    assert sorted(each.status_code for each in replies) == [200, 409, 409]
    assert sum(each["side"] == 1 for each in seat.get()["log"]) == 1


def test_a_move_at_the_command_line_is_noticed(client, folder):
    seat = Seat(client, "ambush")
    game = Game.load(path := folder / f"{seat.view['id']}.json")
    game.play("pass")
    game.save(path)
    assert seat.send("moves", actions=["pass"]).status_code == 409
    assert seat.get()["steps"] == len(game.history)


def test_a_refusal_changes_nothing(client, monkeypatch):
    seat = Seat(client, "ambush")
    data = seat.position()
    data["npc"][1]["hull_left"] = 77
    assert seat.send("edit", scenario=data).json()["place"] == ["npc", 1, "hull_left"]
    for part, body in (
        ("moves", {"actions": ["pass", "no such move"]}),
        ("edit", {"scenario": load("screen").as_data()}),
        ("adjust", {"place": ["npc", 9, "shields_left"], "value": 1}),
        ("adjust", {"place": ["name", "x"], "value": 1}),
        ("place", {"key": "ship0", "to": [1, 1]}),
        ("dice", {"typed": "3"}),
        ("undo", {}),
        ("redo", {}),
    ):
        assert seat.send(part, **body).status_code == 422, part

    with monkeypatch.context() as patch:
        patch.setattr("voidmind.scenarios.game.MAX_JSON_BYTES", 100)
        assert "too long to save" in seat.send("moves", actions=["pass"]).text

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    assert "No space left" in seat.send("moves", actions=["pass"]).text
    assert seat.get() == seat.view


def test_a_history_that_no_longer_replays_is_kept(client, folder):
    game = Game(load("ambush"), 1)
    game.play("pass")
    data = game.as_data() | {"history": [{"action": "gone"}]}
    (path := folder / "older.json").write_text(text := json.dumps(data))
    view = answer(client.get("/api/games/older"))
    assert "0 of 1 steps replay" in view["warning"] and str(folder) not in view["warning"]
    move = {"revision": view["revision"], "actions": ["pass"]}
    answer(client.post("/api/games/older/moves", json=move))
    assert [each.read_text() for each in folder.glob("older.*.old")] == [text]
    assert not Game.load(path).warning


def test_an_upload_that_no_longer_replays_says_so_and_is_kept(client, folder):
    data = Game(load("duel")).as_data() | {"history": [{"action": "no such move"}]}
    name = answer(client.post("/api/upload?format=json", json=data))["id"]
    assert "0 of 1 steps replay" in answer(client.get(f"/api/games/{name}"))["warning"]
    assert [json.loads(each.read_text()) for each in folder.glob(f"{name}.*.old")] == [data]


def test_they_missed_gives_a_hard_move_and_play_goes_on(client):
    seat = Seat(client, {"game": "void", "players": "cruiser", "npc": ["frigate"]})
    seat.do("calls", text=seat.get("notes")["buttons"]["They missed"])
    assert seat.view["mover"] == 1 and "hard move" in seat.view["question"]
    turning = next(n for n, each in enumerate(seat.view["moves"]) if each["kind"] == "turn")
    assert "1 move left" in seat.play(turning)["scene"]["heading"]


def test_the_players_move_out_of_turn_and_the_enemy_carries_on(client):
    seat = Seat(client, "ambush", dice="manual")
    question = seat.view["question"]
    seat.do("calls", text="Lock on to Razor")
    assert seat.do("dice", typed="10 10")["question"] == question
    assert seat.position()["players"]["lock"]["target"] == "Razor"


@pytest.mark.parametrize(
    ("scenario", "key", "to", "name", "kind"),
    [
        ("ambush", "ship4", (300, 385), "Tithe", "to port at boarding range"),
        ("screen", "ship1", (30, 30), "Buckler", "at (0, 120)"),
    ],
)
def test_a_piece_can_be_put_elsewhere(client, scenario, key, to, name, kind):
    seat = Seat(client, scenario)
    seat.do("place", key=key, to=to)
    assert kind in card(seat, name)["kind"]


def test_the_commander_plays_a_turn_or_every_turn(client):
    seat = Seat(client, "ambush", difficulty="easy")
    seat.do("commander")
    assert settled(seat)["mover"] == 0
    seat.do("settings", settings={"automatic": True})
    seat.do("moves", actions=["pass", "pass"])
    assert settled(seat)["mover"] == 0
    assert seat.do("undo")["mover"] == 1 and not seat.view["thinking"]


def test_the_commander_waits_for_real_dice_and_then_goes_on(client):
    seat, rolls = Seat(client, "ambush", dice="manual"), 0
    seat.do("commander")
    while settled(seat)["roll"]:
        seat.do("dice", typed=None)
        rolls += 1
    assert rolls and seat.view["mover"] == 0


def test_a_commander_that_fails_says_so(client, monkeypatch):
    monkeypatch.setattr(OpenGame, "_play_one", lambda _: 1 / 0)
    seat = Seat(client, "ambush")
    seat.do("commander")
    assert "The commander stopped" in settled(seat)["warning"]


def test_each_suggested_move_is_played_whole(client):
    seat = Seat(client, "derelict")
    moves = answer(seat.send("suggest", sims=20))["moves"]
    assert len(moves) > 1
    for move in moves:
        assert move["text"] in str(seat.do("moves", actions=move["actions"])["log"])
        seat.do("undo", step=0)


def test_suggest_is_stateless_and_gives_the_librarys_advice(client, folder):
    game, files = Game(load("ambush"), 1), set(folder.iterdir())
    advice = json.loads(json.dumps(advise(game.position, Budget(40), seed=1).as_data()))
    for source in "ambush", game.opening.as_data(), game.as_data():
        given = answer(client.post("/suggest", json={"scenario": source, "sims": 40, "seed": 1}))
        assert given == advice | {"before": [], "supposed_dice": False, "learned": False}
    assert set(folder.iterdir()) == files
    described = answer(client.get("/openapi.json"))["components"]["schemas"]
    sent = {"Answer": given, "RatedMove": given["choice"], "Order": given["plan"][0]}
    assert all(described[name]["properties"].keys() == sent[name].keys() for name in sent)


def test_under_a_ruling_that_the_network_never_met_advice_comes_from_search(client, monkeypatch):
    stock = load("ambush")
    network = even_network(stock.rules)
    for table in network.network.layout.tables:
        network.network.tensors[f"{table.name}.met"][:] = [[0], [255]]
    network.network.tensors["rulings.met"][:] = stock.opening.observe(0)["rulings"]
    monkeypatch.setattr("voidmind.agents.networks.agents.shipped", lambda rules: network)
    for scenario, is_novel in (stock, False), (stock.with_rulings({"hull_soak": 5}), True):
        asked = {"scenario": scenario.as_data(), "sims": 40, "seed": 1}
        searched = advise(scenario.start(), Budget(40), make_agent("search"), 1).as_data()
        given = answer(client.post("/suggest", json=asked))
        assert (given["moves"] == searched["moves"]) == is_novel


def test_the_players_view_is_the_same_whatever_the_blips_are(client):
    game, random = Game(load("derelict"), 1), Random(2)
    game.settle()
    for _ in range(45):
        game.play(random.choice(game.position.legal_actions()))
    hidden = [
        game.position.narrator.names.units[19 + token.unit]
        for token in game.position.state.tokens[19:]
        if token.place and not token.revealed
    ]
    seats = [Seat(client, game.now().as_data()) for _ in range(2)]
    for seed, seat in enumerate(seats):
        seat.do("edit", scenario=game.opening.at(game.position.resample(0, seed + 1)).as_data())
    assert seats[0].view["scene"] != seats[1].view["scene"]
    assert seats[0].watch().content == seats[1].watch().content
    name = answer(client.post("/api/upload?format=json", content=game.as_file()))["id"]
    seats[0].view["id"], seats[0].path = name, f"/api/games/{name}"
    secrets = [*filter(None, hidden)]
    assert len(secrets) > 2 and all(each in str(seats[0].get()) for each in secrets)
    assert not [each for each in secrets if each in seats[0].watch().text]


def test_the_players_are_not_shown_which_blip_has_a_choice(client):
    seat, random = Seat(client, "ghost-contacts"), Random(1)
    blip = {"acts": True, "side": 1, "marks": ["hidden as a blip"]}
    while not any(blip.items() <= each.items() for each in seat.view["scene"]["cards"]):
        seat.play(random.randrange(len(seat.view["moves"])))
    assert 'class="acts"' in seat.view["scene"]["board"]
    assert 'class="acts"' not in answer(seat.watch())["scene"]["board"]


def test_a_beachhead_is_offered_and_damage_is_carried_on(client):
    seat = Seat(client, BEACHHEAD)
    assert seat.view["handover"]["what"] == "the beachhead aboard Prize" and seat.view["roll"]
    assert seat.do("dice", typed="=0")["over"]
    assert seat.get("position", next="survivors")["draft"]["data"]["npc"][0]["hull_left"] == 1


def test_a_removed_game_can_be_got_back(client, folder):
    seat = Seat(client, "duel")
    assert seat.view["id"] in client.get("/api/games").text
    client.delete(seat.path)
    assert seat.view["id"] not in client.get("/api/games").text
    assert client.get(seat.path).status_code == 404
    assert Game.load(next((folder / "removed").iterdir())).opening.name == "duel"
