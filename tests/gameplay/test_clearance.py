import pytest
from pytest import approx

from tests.support import step, var


@pytest.mark.parametrize(
    ("kind", "seconds", "gaps"),
    [("rock", 2, [-8, 70.7107 - 8]), ("rock", 0.5, [42, 70.7107 - 8]), ("ship", 2, [100, 100])],
)
def test_the_gap_for_each_velocity(start, kind, seconds, gaps):
    sim = start(f"""
        format: 1
        title: T
        vars: {{gaps: []}}
        entities:
          rock: {{shape: {{circle: 5}}, velocity: [0, 100]}}
          ship:
            shape: {{circle: 3}}
            rules:
              - on: tick
                do:
                  set:
                    game.gaps: clearances({kind}, [[0, 0], [100, 0]], {seconds})
        levels: {{only: {{place: [{{type: ship, at: [0, 100]}}, {{type: rock, at: [0, 0]}}]}}}}
    """)
    assert var(step(sim), "gaps") == approx(gaps, abs=0.001)
