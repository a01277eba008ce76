import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import ecsarcade.gym
from ecsarcade.loading.sources import bundled_games

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

GAME = """
format: 1
size: [200, 100]
vars: {score: 0, lives: 3, prize: 5, name: "'Ada'"}
entities:
  ship:
    shape: {box: [20, 10]}
    look: red
    move: {axis: x, speed: 60}
    rules:
      - {on: hold fire, do: {add: {game.score: game.prize}}}
      - {on: press fire, do: {add: {game.lives: -1}}}
  rock: {shape: {circle: 2}, look: white}
levels:
  one:
    place:
      - {type: ship, at: [150, 25]}
      - {type: rock, at: ["random(0, 20)", 90]}
      - {type: rock, at: [160, 50]}
    rules: [{on: when game.score >= 50, do: {end: won}}]
  bare: {}
"""


@pytest.fixture
def path(write):
    return write(GAME)


@pytest.fixture
def make(path):
    return lambda **options: ecsarcade.gym.make(path, **options)


def seen(env, observation):
    return dict(zip(env.feature_names, observation.tolist(), strict=True))


@pytest.mark.parametrize("name", bundled_games())
def test_every_bundled_game_passes_the_check(name):
    check_env(ecsarcade.gym.make(name), skip_render_check=True, skip_close_check=True)


@pytest.mark.parametrize(
    "options",
    [
        {"variables": ["lives"], "render_mode": "rgb_array"},
        {"observation": "pixels", "actions": "buttons"},
        {"observation": "pixels", "size": (84, 42), "grayscale": True},
    ],
)
def test_each_form_passes_the_check(make, options):
    check_env(make(**options))


def test_actions_hold_controls_and_features_follow(make):
    env = make(entities={"ship": 2}, variables=["lives"], frame_skip=10)
    assert env.action_names == ["none", "left", "right", "fire", "left+fire", "right+fire"]
    env.reset(seed=0)
    values = seen(env, env.step(np.int64(1))[0])
    assert list(values.values())[:7] == pytest.approx([1, 0.4, -0.5, -0.15, 0, 0.1, 0.1])
    assert (values["ship[1].present"], values["game.lives"]) == (0, 3)


def test_too_few_slots_go_to_those_nearest_the_player(make):
    env = make(entities={"rock": 1})
    assert seen(env, env.reset(seed=0)[0])["rock[0].x"] == pytest.approx(0.6)


def test_rewards_add_up_to_the_score_and_the_end_terminates(make):
    env = make(actions="buttons", controls=["fire"])
    env.reset()
    steps = [env.step(np.array([1], np.int8))[1:] for _ in range(3)]
    assert [step[:3] for step in steps] == [(20, False, False)] * 2 + [(10, True, False)]
    assert steps[-1][3] == {"score": 50, "tick": 10, "level": "one", "status": "won"}


def test_the_reward_can_weigh_other_variables(make):
    env = make(reward={"score": 0.5, "lives": 100})
    env.reset()
    assert env.step(env.action_names.index("fire"))[1] == 10 - 100


def test_truncation_comes_at_the_very_tick(make):
    env = make(max_ticks=6)
    env.reset()
    steps = [env.step(0) for _ in range(2)]
    assert [(step[2], step[3], step[4]["tick"]) for step in steps] == [(0, 0, 4), (0, 1, 6)]


def test_a_seed_is_that_of_the_simulation(make, path):
    env = make()
    first = env.reset(seed=3)[0]
    assert env.sim.hash() == ecsarcade.Simulation(ecsarcade.load(path), seed=3).hash()
    second = env.reset()[0]
    assert (first != second).any()
    assert (env.reset(seed=3)[0] == first).all()
    assert (env.reset()[0] == second).all()


def test_level_vars_and_mods(make, write):
    env = make(level="bare", vars={"score": 7}, mods=[write("vars: {prize: 1}")])
    assert env.reset()[1] == {"score": 7, "tick": 0, "level": "bare", "status": "playing"}
    assert env.reset(options={"level": "one", "vars": {"score": 1}})[1]["score"] == 1
    assert env.step(env.action_names.index("fire"))[1] == 4


def test_pixels_are_rows_of_the_picture(make):
    env = make(observation="pixels", size=(100, 50), render_mode="rgb_array")
    small, whole = env.reset(seed=0)[0], env.render()
    assert (small.shape, whole.shape) == ((50, 100, 3), (100, 200, 3))
    assert whole[25, 150].tolist() == [255, 0, 0]
    assert small[12, 75, 0] > 240
    assert not small[25, 25].any()


def test_a_loaded_game_pickles_and_its_spec_makes_another(path):
    env = ecsarcade.gym.make(ecsarcade.load(path), entities={"rock": 2})
    for copy in (pickle.loads(pickle.dumps(env)), gymnasium.make(env.spec)):
        assert (copy.reset(seed=1)[0] == env.reset(seed=1)[0]).all()


def rollout(envs):
    steps = [envs.reset(seed=5)[0]]
    steps += [envs.step(np.array([3, 1]))[0] for _ in range(6)]  # the first is won, and restarts
    envs.close()
    return np.array(steps)


@pytest.mark.parametrize(("context", "observation"), [("spawn", "features"), ("fork", "pixels")])
def test_async_vectors_match_sync_ones(path, context, observation):
    if context == "fork" and sys.platform != "linux":
        pytest.skip("forking is safe only on Linux")
    options = {"id": ecsarcade.gym.ENV_ID, "num_envs": 2, "game": path, "observation": observation}
    together = rollout(gymnasium.make_vec(vectorization_mode="sync", **options))
    apart = gymnasium.make_vec(
        vectorization_mode="async", vector_kwargs={"context": context}, **options
    )
    assert (rollout(apart) == together).all()
    assert (together[-1, 0] != together[-1, 1]).any()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"observation": "ram"}, "takes 'features' or 'pixels'"),
        ({"render_mode": "human"}, "takes None or 'rgb_array'"),
        ({"frame_skip": 0}, "frame_skip takes a whole number"),
        ({"entities": {"rokc": 1}}, "did you mean 'rock'"),
        ({"entities": ["rock"]}, "a count for each kind"),
        ({"entities": {}}, "nothing to observe"),
        ({"controls": ["fier"]}, "did you mean 'fire'"),
        ({"controls": []}, "at least one control"),
        ({"variables": ["name"]}, "not a number"),
        ({"reward": {"scor": 1}}, "did you mean 'score'"),
        ({"reward": "score"}, "a weight for each variable"),
        ({"size": (84, 84)}, "goes with observation='pixels'"),
        ({"observation": "pixels", "size": 84}, r"takes \(width, height\)"),
        ({"level": "onee"}, "did you mean 'one'"),
    ],
)
def test_a_wrong_option_is_explained(make, options, message):
    with pytest.raises(ValueError, match=message):
        make(**options)


def test_a_wrong_step_is_explained(make):
    env = make()
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    env.reset()
    for action in (-1, 6, "left", [0]):
        with pytest.raises(ValueError, match="a number from 0 to 5"):
            env.step(action)


def test_without_the_extra_it_says_what_to_install():
    code = "import sys; sys.modules['gymnasium'] = None; import ecsarcade.gym"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "with its `gym` extra" in done.stderr
