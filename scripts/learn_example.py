"""An agent learns Breakout from its score alone, by the cross-entropy method, in NumPy.

Each generation tries a crowd of random linear policies, and the next is drawn around the best.
"""

import argparse
from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

import ecsarcade.gym

Array = NDArray[np.floating]
Policy = Callable[[Array], int]

CROWD, BEST = 30, 6
TRAINING_TICKS, TEST_TICKS = 1500, 3600
#: Training draws its seeds from below these.
TEST_SEEDS = range(1_000_000, 1_000_020)


def make_env(max_ticks: int) -> ecsarcade.gym.GameEnv:
    entities = {"paddle": 1, "ball": 1}
    return ecsarcade.gym.make(
        "breakout",
        level="round_1",
        entities=entities,
        max_ticks=max_ticks,
    )


def linear(weights: Array) -> Policy:
    return lambda observation: int(np.argmax(weights @ observation))


def scores(env: ecsarcade.gym.GameEnv, policy: Policy, seeds: Iterable[int]) -> Array:
    totals = []
    for seed in seeds:
        observation, _ = env.reset(seed=seed)
        total, is_over = 0.0, False
        while not is_over:
            observation, reward, terminated, truncated, _ = env.step(policy(observation))
            total, is_over = total + reward, terminated or truncated
        totals.append(total)
    return np.array(totals)


def train(generations: int, random: np.random.Generator) -> Array:
    with make_env(TRAINING_TICKS) as env:
        shape = len(env.action_names), len(env.feature_names)
        mean, spread = np.zeros(shape), np.ones(shape)
        for generation in range(1, generations + 1):
            crowd = random.normal(mean, spread, (CROWD, *shape))
            seeds = [int(random.integers(TEST_SEEDS.start))]
            results = np.array([scores(env, linear(weights), seeds).mean() for weights in crowd])
            best = crowd[results.argsort()[-BEST:]]
            mean, spread = best.mean(axis=0), best.std(axis=0) + 0.1
            print(f"generation {generation}: mean score {results.mean():.0f}", flush=True)
    return mean


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=8)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    random = np.random.default_rng(options.seed)
    policies: dict[str, Policy] = {"learned": linear(train(options.generations, random))}
    with make_env(TEST_TICKS) as env:
        policies["random"] = lambda observation: int(random.integers(len(env.action_names)))
        print(f"Scores on {len(TEST_SEEDS)} seeds that training never saw:")
        for name, policy in policies.items():
            results = scores(env, policy, TEST_SEEDS)
            low, median, high = np.percentile(results, [25, 50, 75])
            print(f"  {name}: median {median:.0f}, middle half {low:.0f} to {high:.0f}")


if __name__ == "__main__":
    main()
