"""The Shooter's long runs. Its short checks are the scenarios in its own tests folder."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

import ecsarcade
from ecsarcade.core.controls import Input
from ecsarcade.frontend.shell.driver import Driver
from ecsarcade.simulation.bots import Bot
from tests.support import of_type, step

TEN_MINUTES = 10 * 60 * 60
DOC = (Path(__file__).parents[2] / "docs" / "games" / "shooter.md").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def game():
    return ecsarcade.load("shooter")


def count(sim, kind):
    return sim.world.of_kind(kind).count


def played_by_the_bot(sim, ticks):
    """Yields after each tick. The bot thinks in every third, which is quicker and no easier."""
    bot = Bot(sim.game, 0)
    for tick in range(ticks):
        if tick % 3 == 0:
            decision = bot.decide(sim.world)
        sim.advance(decision)
        yield
        if sim.world.status != "playing":
            return


@pytest.mark.long
def test_the_bot_wins_the_campaign_through_every_phase_of_every_boss(game):
    phases, most_bullets, most_others = {}, 0, 0
    easy = {"difficulty": "easy", "lives": 5}
    with ecsarcade.Simulation(game, level="coast", vars=easy) as sim:
        for _ in played_by_the_bot(sim, TEN_MINUTES):
            for boss in sim.world.of_kind("boss").entities:
                phases.setdefault(boss.type, set()).add(boss.state)
            most_bullets = max(most_bullets, count(sim, "foe_shot"))
            most_others = max(most_others, sim.world.count - count(sim, "foe_shot"))
        assert (sim.world.status, sim.world.level.name) == ("won", "orbit")
    assert phases == {name: set(game.prefabs[name].states) for name in phases}
    assert list(phases) == ["albatross", "anvil", "corolla"]
    assert 5000 <= most_bullets < 7000
    assert most_others < 200


# The bot flies the oldest ship of a type, so the first seat needs a type of its own.
LEADER = """
entities: {leader: {extends: fighter}}
levels:
  bloom:
    rules:
      - on: start
        do:
          - destroy: first(fighter)
          - spawn: {type: leader, at: [140, 520]}
"""


@pytest.mark.long
@pytest.mark.parametrize("players", [1, 2])
def test_bots_win_the_bloom(write, players):
    game = ecsarcade.load("shooter", mods=[write(LEADER)] if players == 2 else [])
    ships = ["leader", "wingman"] if players == 2 else ["fighter"]
    bots = [replace(game.about["bot"], type=ship) for ship in ships]
    with ecsarcade.Simulation(game, level="bloom", vars={"players": players}) as sim:
        while sim.world.status == "playing" and sim.world.tick < TEN_MINUTES:
            held = frozenset().union(*(bot.decide(sim.world).held for bot in bots))
            for _ in range(3):
                sim.advance(Input(held))
        scores = [sim.world.game_vars[name] for name in ("score", "score2")]
        assert sim.world.status == "won"
    assert [score >= 100_000 for score in scores] == [True, players == 2]


@pytest.mark.long
def test_five_thousand_bullets_can_be_dodged_with_no_bomb(game):
    with ecsarcade.Simulation(game, level="bloom", vars={"bombs": 0}) as sim:
        counts = [count(sim, "foe_shot") for _ in played_by_the_bot(sim, 1400)]
        assert sim.world.game_vars["lives"] == 3
    assert min(counts[-500:]) >= 5000


def test_classic_stays_small_for_ten_minutes(write):
    mod = write("levels: {classic: {place: []}}")  # with no ship, nothing ends it
    with ecsarcade.Simulation(ecsarcade.load("shooter", mods=[mod]), level="classic") as sim:
        counts = [step(sim, 10).world.count for _ in range(TEN_MINUTES // 10)]
        assert sim.world.last_id > 3000
    assert max(counts) < 80


def test_an_enemy_that_overtakes_its_own_bullets_is_unharmed(write):
    mod = write("""
        entities:
          enemy: {rules: [{on: tick, do: {set: {self.velocity: [0, 260]}}}]}
        levels:
          classic: {place: [{type: enemy, at: [200, -16]}]}
    """)
    with ecsarcade.Simulation(ecsarcade.load("shooter", mods=[mod]), seed=1) as sim:
        (enemy,) = sim.world.of_kind("enemy").entities
        overlaps = 0
        while enemy.alive:
            own = [b for b in step(sim).world.of_kind("bullet").entities if b.owner is enemy]
            overlaps += any(abs(b.position[1] - enemy.position[1]) < 10 for b in own)
    assert overlaps > 0
    assert enemy.position[1] > 600


def test_every_kind_of_shot_and_small_enemy_leaves_by_itself(game, write):
    """So a player who never fires cannot pile them up, however long a boss lasts."""
    kinds = {name: set(prefab.kinds) for name, prefab in game.prefabs.items()}
    shots = [name for name in kinds if kinds[name] & {"foe_shot", "own_shot"}]
    foes = [n for n in kinds if "foe" in kinds[n] and not kinds[n] & {"boss", "turret"}]
    assert len(shots) >= 4
    assert len(foes) >= 6
    actions = [
        f"{{volley: {{type: {name}, at: [200, 200], count: 12, spread: 360, speed: 60}}}}"
        for name in shots
    ] + [f"{{spawn: {{type: {name}, at: [200, 0]}}}}" for name in foes]
    mod = write(f"""
        entities: {{decoy: {{tags: [player]}}}}
        levels:
          range:
            vars: {{heat: 1}}
            place: [{{type: decoy, at: [200, 500]}}]
            rules: [{{on: start, do: [{", ".join(actions)}]}}]
    """)
    with ecsarcade.Simulation(ecsarcade.load("shooter", mods=[mod]), level="range") as sim:
        assert sim.world.count > 150
        assert [e["type"] for e in step(sim, 25 * 60).state()["entities"]] == ["decoy"]


def test_the_new_enemy_in_the_docs_joins_the_waves(write):
    mod = write(re.search(r"```yaml\n(.*?)```", DOC, re.S)[1])
    with ecsarcade.Simulation(ecsarcade.load("shooter", mods=[mod]), level="coast") as sim:
        step(sim, 5 * 60)
        assert len(of_type(sim, "sniper")) == 2
        assert of_type(sim, "streak")


def test_the_menus_start_the_chosen_stage_and_difficulty(game, tmp_path):
    driver = Driver(tmp_path, size=game.size).play(game)
    driver.press("enter", "down", "left", "down", "right", "up", "up", "enter")
    state = driver.session.run.sim.state()
    assert state["level"] == "city"
    assert (state["vars"]["difficulty"], state["vars"]["lives"]) == ("easy", 5)
