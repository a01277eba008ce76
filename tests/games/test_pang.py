"""Pang's stage text, ball heights and screens. Its rules have scenarios, in content/pang/tests."""

import pytest

import ecsarcade
from ecsarcade.frontend.shell.driver import Driver
from ecsarcade.frontend.shell.run import Start
from ecsarcade.physics.pieces import box_of
from ecsarcade.screens.texts import texts_in
from ecsarcade.simulation.bots import Bot
from tests.support import of_type, step, var

TWO_LADDERS = """\
player1 170 202
player2 246 202
nb_blocks 2
block 218 266 vertical 64 fixed
block 234 266 vertical 64 fixed
nb_balls 1
ball 472 62 -1 big
nb_ladders 2
ladder 178 266 14
ladder 250 266 14
"""
SPELLINGS = {
    "plain": TWO_LADDERS,
    "crlf": TWO_LADDERS.replace("\n", "\r\n"),
    "tabs": TWO_LADDERS.replace(" ", "\t"),
    "upper case": TWO_LADDERS.upper(),
    "byte-order mark": "\ufeff" + TWO_LADDERS,
    "blank lines": TWO_LADDERS.replace("\n", "\n\n \n"),
    "stray bracket": TWO_LADDERS.rstrip() + ">",
    "one line": TWO_LADDERS.replace("\n", " "),
}


@pytest.fixture(scope="module")
def game():
    return ecsarcade.load("pang")


@pytest.fixture
def stage_file(tmp_path):
    def save(text):
        (tmp_path / "mine.txt").write_bytes(text.encode())
        return tmp_path / "mine.txt"

    return save


def boxes(sim, kind):
    return [box_of(entity) for entity in sim.world.of_kind(kind).entities]


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_two_players_stand_atop_two_ladders_with_a_pillar_between(game, stage_file, spelling):
    level = game.read_level(stage_file(SPELLINGS[spelling]))
    with ecsarcade.Simulation(game, level=level) as sim:
        assert not level.warnings and boxes(sim, "ball") == [(472, 62, 556, 146)]
        step(sim, 120)
        assert boxes(sim, "player") == [(184, 202, 208, 266), (260, 202, 284, 266)]
        assert boxes(sim, "ladder") == [(178, 266, 218, 378), (250, 266, 290, 378)]
        assert boxes(sim, "block") == [(218, 266, 234, 330), (234, 266, 250, 330)]
        assert boxes(sim, "ball")[0][0] < 472 and var(sim, "lives") == 4


def test_the_words_for_creatures_and_hexagons(game, stage_file):
    text = "hexagon 100 40 -1 small blue creature 400 346 1 crab creature 500 346 -1 monkey\n"
    level = game.read_level(stage_file(text + "creature 60 160 1 bird\ncreature 9 9 1 cow"))
    assert [warning.place.line for warning in level.warnings] == [3]
    with ecsarcade.Simulation(game, level=level) as sim:
        assert boxes(sim, "hexagon") == [(100, 40, 128, 68)]
        assert boxes(sim, "creature") == [
            (400, 356, 432, 378),
            (505, 350, 527, 378),
            (60, 172, 92, 192),
        ]
        things = (sim.world.of_kind(kind).entities for kind in ("ball", "creature"))
        step(sim, 100)
        assert [it.velocity[0] > 0 for some in things for it in some] == [False, True, False, True]


def test_one_player_may_have_a_stage_for_two(game, stage_file):
    with ecsarcade.Simulation(game, level=stage_file(TWO_LADDERS), vars={"players": 1}) as sim:
        assert len(boxes(sim, "player")) == 1


def test_a_faulty_record_is_named_and_the_rest_plays(game, stage_file):
    level = game.read_level(stage_file(TWO_LADDERS.replace("234 266 vertical", "234 266 up")))
    assert [warning.place.line for warning in level.warnings] == [5]
    with ecsarcade.Simulation(game, level=level) as sim:
        assert [len(boxes(step(sim), kind)) for kind in ("block", "ball", "ladder")] == [1, 1, 2]


@pytest.mark.parametrize(
    ("size", "top"), [("big", 54), ("medium", 132), ("small", 208), ("tiny", 272)]
)
@pytest.mark.parametrize("start", [20, 290])
def test_each_size_bounces_to_its_own_height(game, stage_file, size, top, start):
    path = stage_file(f"player1 10 314 block 90 10 vertical 368 fixed ball 300 {start} 1 {size}")
    with ecsarcade.Simulation(game, level=path) as sim:
        step(sim, 150)
        assert min(boxes(step(sim), "ball")[0][1] for _ in range(130)) == pytest.approx(
            top, abs=0.1
        )


def test_the_first_background_is_picked_by_chance(game):
    picks = set()
    for seed in range(8):
        with ecsarcade.Simulation(game, seed=seed) as sim:
            picks.add(var(sim, "scenery"))
    assert len(picks) > 3


def test_the_demo_bot_pops_balls(game):
    bot = Bot(game, 0)
    with ecsarcade.Simulation(game, level=game.about["bot"].level) as sim:
        for _ in range(900):
            sim.advance(bot.decide(sim.world))
        assert var(sim, "score") >= 500


@pytest.mark.parametrize(
    ("text", "moves"), [(TWO_LADDERS, 1), (TWO_LADDERS[:16] + "ball 9 9 1 big", 0)]
)
def test_the_arrows_work_the_last_player_of_a_stage_file(game, stage_file, tmp_path, text, moves):
    driver = Driver(tmp_path).play(game, Start(0, game.read_level(stage_file(text)), {}))
    players = driver.session.run.sim.world.of_kind("player").entities
    before = [player.position[0] for player in players]
    driver.hold("right").wait(10)
    assert [p.position[0] > x for p, x in zip(players, before, strict=True)][moves:] == [True]


def test_from_the_title_to_the_score_table(game, tmp_path):
    driver = Driver(tmp_path).play(game).wait(200)
    assert driver.screen == "title" and "AN ECSARCADE GAME" in driver.texts()
    assert driver.press("space", "down", "down", "down").screen == "difficulty"
    assert "Write home while you still can." in driver.texts()
    assert driver.press("enter", "down", "right", "right", "left").screen == "stages"
    sim = driver.press("enter").session.run.sim
    assert (sim.state()["level"], var(sim, "difficulty"), var(sim, "lives")) == ("stage_12", 7, 2)
    assert len(boxes(sim, "player")) == 1
    sim.world.game_vars.update(lives=1.0, score=700.0)
    sim.world.level_vars["time"] = 1.0
    assert driver.wait(300).screen == "game_over"
    assert driver.press("enter").screen == "name_entry"
    assert driver.press("enter").screen == "scores"
    assert any("STAGE 12" in text for text in driver.texts())
    assert driver.press("enter", "enter", "enter").screen == "stages"
    assert "STAGE 12: HAILSTORM" in driver.texts()


def test_a_mod_adds_a_ball_that_splits_into_its_own_kind(write, stage_file):
    mod = write("""
        entities: {lead_ball: {extends: ball, gravity: 900}}
        levels: {stage: {place: [{type: lead_ball, at: [288, 150]}]}}
    """)
    with ecsarcade.Simulation(
        ecsarcade.load("pang", mods=[mod]), level=stage_file("time 9")
    ) as sim:
        assert len(boxes(step(sim, 110, {"fire"}), "lead_ball")) == 2


def texts_of(sim):
    return [text for text, _ in texts_in(sim.world)]


LASER = """
entities:
  laser: {extends: weapon, vars: {label: "'LASER'"}}
  laser_item: {extends: [weapon_item, dropped], vars: {gives: laser}}
"""


@pytest.mark.parametrize(
    ("word", "shown"),
    [("double", "DOUBLE"), ("hook", "HOOK"), ("gun", "GUN 60"), ("laser_item", "LASER")],
)
def test_a_block_hides_each_weapon_a_mod_s_too_and_the_hud_names_it(write, word, shown):
    stage = f"player1 180 314 block 182 250 horizontal 64 breakable {word} ball 600 30 1 tiny"
    game = ecsarcade.load("pang", [write(LASER)])
    with ecsarcade.Simulation(game, level=write(stage, "stage.txt")) as sim:
        assert "ARROW" in texts_of(sim)
        step(sim, 91, ["fire"])
        step(sim, 100)
        assert shown in texts_of(sim)
        assert "ARROW" not in texts_of(sim)


def test_a_weapon_that_a_mod_knows_only_by_name_shoots_arrows(write):
    mod = write("names: [wand]\nentities: {player: {vars: {weapon: wand}}}")
    with ecsarcade.Simulation(ecsarcade.load("pang", [mod]), level="stage_1") as sim:
        step(sim, 92, ["fire"])
        assert len(of_type(sim, "arrow")) == 1
