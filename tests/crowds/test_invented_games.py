"""Invented games, each played in ways that must agree. scripts/fuzzing/twins.py tries more."""

import importlib
from pathlib import Path

import pytest

from tests.support import sampled

SCRIPTS = Path(__file__).parents[2] / "scripts"


@pytest.fixture
def twins(monkeypatch):
    monkeypatch.syspath_prepend(SCRIPTS)
    return importlib.import_module("fuzzing.twins")


@pytest.mark.parametrize("seed", range(20, 23))
def test_rules_on_columns_do_what_they_do_one_by_one(twins, write, seed):
    tally = twins.Tally()
    twins.compare_columns(write(twins.invent(seed)), tally)
    assert tally.runs["on columns"]


@pytest.mark.long
def test_more_games_agree_and_mostly_run_on_columns_without_error(twins, write):
    tally = twins.Tally()
    endings = [twins.compare_columns(write(twins.invent(seed)), tally) for seed in range(16)]
    assert tally.runs["on columns"] > tally.runs["alone"] / 2
    assert 0 < sum("error" in ending for ending in endings) < len(endings) / 3


@pytest.mark.parametrize("seed", sampled(range(100, 109), 3))
def test_a_restored_run_goes_on_as_the_first_did(twins, write, seed):
    twins.compare_restored(write(twins.invent(seed)), seed)


@pytest.mark.parametrize("seed", sampled(range(200, 216), 3))
def test_contacts_on_columns_do_what_they_do_one_by_one(twins, write, seed):
    file = write(twins.invent_clashes(seed))
    twins.compare_columns(file, twins.Tally())
    twins.compare_restored(file, seed)


@pytest.mark.parametrize("seed", sampled(range(300, 312), 2))
def test_crowds_that_refer_to_each_other_do_what_they_do_one_by_one(twins, write, seed):
    file = write(twins.invent_linked(seed))
    twins.compare_columns(file, twins.Tally())
    twins.compare_restored(file, seed)


@pytest.mark.parametrize("seed", sampled(range(400, 424), 3))
def test_a_crowd_of_grid_movers_does_what_they_do_one_by_one(twins, write, seed):
    file = write(twins.invent_grid(seed))
    twins.compare_columns(file, twins.Tally())
    twins.compare_restored(file, seed)


@pytest.mark.parametrize("seed", sampled(range(500, 524), 4))
def test_any_mix_of_components_goes_in_bulk_as_it_does_one_by_one(twins, write, seed):
    file = write(twins.invent_mixed(seed))
    twins.compare_columns(file, twins.Tally())
    twins.compare_restored(file, seed)


@pytest.mark.parametrize("seed", sampled(range(600, 624), 4))
def test_a_crowd_at_the_edges_does_what_they_do_one_by_one(twins, write, seed):
    file = write(twins.invent_at_edges(seed))
    twins.compare_columns(file, twins.Tally())
    twins.compare_restored(file, seed)


@pytest.mark.parametrize("seed", sampled(range(700, 760), 6))
def test_turns_that_leave_their_order_do_what_they_do_in_it(twins, write, seed):
    twins.compare_columns(write(twins.invent_turns(seed)), twins.Tally())


def test_on_columns_each_gets_the_random_numbers_of_its_own_turn(twins, write):
    invent, tally = importlib.import_module("fuzzing.crowd_games").invent_gamblers, twins.Tally()
    for seed in range(6):
        twins.compare_columns(write(invent(seed)), tally)
    assert tally.runs["on columns"] > tally.runs["alone"] / 2
