"""The library's types, used as docs/library.md tells an author to use them."""

import re
from pathlib import Path

import pytest

import ecsarcade
from tests.support import of_type, one, step, var

HEAD = "format: 1\ntitle: T\nsize: [320, 240]"
DOC = (Path(__file__).parents[2] / "docs" / "library.md").read_text(encoding="utf-8")


def test_the_example_in_the_docs_plays(start):
    sim = start(re.search(r"```yaml\n(.*?)```", DOC, re.S)[1])
    step(sim, 13, {"fire"})
    assert one(step(sim, 30), "target")["vars"]["health"] == 1
    step(sim, 1, {"fire"})
    step(sim, 130)
    assert var(sim, "score") == 50
    assert one(sim, "floating_score")["vars"]["points"] == 50
    assert {e["type"] for e in step(sim, 60).state()["entities"]} == {"cannon", "score"}


def test_a_gun_keeps_its_cooldown_and_runs_out(start):
    sim = start(
        HEAD
        + """
entities:
  hero: {extends: [gun, living], shape: {circle: 20},
         vars: {shot: dart, cooldown: 0.3, ammo: 3, shot_speed: 1}}
  dart: {extends: projectile}
levels: {only: {place: [hero]}}
"""
    )
    counts = [len(of_type(step(sim, 1, {"fire"}), "dart")) for _ in range(90)]
    assert [counts.index(n) for n in (1, 2, 3)] == [0, 18, 36]
    assert counts[-1] == 3
    assert one(sim, "hero")["vars"]["health"] == 1


@pytest.mark.parametrize(
    ("victim", "health"), [("team: red", 5), ("team: blue", 1), ("team: blue, grace: 1", 3)]
)
def test_damage_spares_a_team_and_waits_out_grace(start, victim, health):
    sim = start(
        HEAD
        + f"""
entities:
  victim: {{extends: living, shape: {{circle: 9}}, vars: {{max_health: 5, {victim}}}}}
  spike: {{extends: harmful, shape: {{circle: 9}}, vars: {{damage: 2, team: red, pierces: true}}}}
levels: {{only: {{place: [victim, spike, spike]}}}}
"""
    )
    assert one(step(sim, 3), "victim")["vars"]["health"] == health
    assert len(of_type(sim, "spike")) == 2


def test_gauges_follow_their_measure(start):
    sim = start(
        HEAD
        + """
vars: {lives: 2}
sprites: {dot: {rows: "#", scale: 10}}
entities:
  bar:
    extends: hud_bar
    look: white
    rules: [{name: measure, on: tick, do: {set: {self.fill: game.lives / 8}}}]
  row:
    extends: hud_icons
    vars: {cell: [10, 10]}
    look: {sprite: dot}
    rules: [{name: measure, on: tick, do: {set: {self.icons: game.lives}}}]
levels: {only: {place: [{type: bar, at: [100, 20]}, {type: row, at: [50, 60]}]}}
"""
    )
    picture = ecsarcade.Renderer(sim.world.game).draw(step(sim))
    lit = [[x for x in range(320) if picture.get_at((x, y))[0]] for y in (20, 60)]
    assert [(len(xs), xs[0] in (50, 51)) for xs in lit] == [(25, True), (20, True)]
