import ecsarcade
from tests.support import step

GAME = """
rules:
  - {on: press fire, do: {level: next}}
  - {on: press up, do: {level: secret}}
levels:
  one: {}
  secret: {aside: true}
  two: {}
  endless: {aside: true}
"""


def test_next_passes_over_a_level_that_is_aside(write):
    with ecsarcade.Simulation(ecsarcade.load(write(GAME))) as sim:
        assert step(sim, 1, ["fire"]).state()["level"] == "two"
        assert step(sim, 1, ["up"]).state()["level"] == "secret"
        assert step(sim, 1, ["fire"]).state()["level"] == "two"
        assert step(step(sim), 1, ["fire"]).state()["status"] == "won"
