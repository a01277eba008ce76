"""Content that would never stop is refused by name.

The larger limits are lowered to keep the tests quick; the benchmark meets the real ones.
"""

import pytest

from ecsarcade import ContentError
from ecsarcade.schema import limits
from scripts.benchmarks.runaways import RUNAWAYS
from tests.support import sampled, step


@pytest.fixture(autouse=True)
def _lower_limits(monkeypatch):
    for name in ("ENTITIES", "WAITS", "TICK_WORK", "PLACING_WORK", "CONTACT_PAIRS", "STORED_ITEMS"):
        monkeypatch.setattr(limits, name, getattr(limits, name) // 20)
    monkeypatch.setattr(limits, "BODY_PAIRS", 1000)


@pytest.mark.parametrize("name", sampled(RUNAWAYS, 3))
def test_a_runaway_is_refused_by_name(start, name):
    content, limit = RUNAWAYS[name]
    with pytest.raises(ContentError, match=rf"\.yaml:\d+:\d+: error: .*{limit}"):
        step(start(content), 2000)


def test_an_oversized_file_is_refused(start):
    with pytest.raises(ContentError, match="file size limit"):
        start("title: " + "a" * limits.FILE_BYTES)


def test_a_chain_of_successors_is_not_kept(start):
    sim = start("""
        entities: {a: {rules: [{on: tick, do: [{spawn: a}, {destroy: self}]}]}}
        levels: {one: {place: [a]}}
    """)
    entity, kept = step(sim, 100).world.entities[0], 0
    while entity is not None:
        entity, kept = entity.owner, kept + 1
    assert 16 <= kept <= 20
