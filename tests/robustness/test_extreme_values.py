"""What the fuzzer found, each in its smallest form."""

import pytest

import ecsarcade
from tests.support import step

CASES = {
    "size limit": """
        entities: {a: {attach: {to: self, offset: [1e308, 0]}}}
        levels: {one: {place: [a]}}
    """,
    "not a finite number": """
        grid: {cell: 8}
        rules: [{on: tick, do: {let: {spot: "cell_centre([1e308, 0])"}}}]
    """,
    "solids and rigid bodies overlap": """
        entities:
          wall: {shape: {box: [9, 9]}, solid: true}
          crate: {shape: {box: [9, 9]}, body: {}}
        levels: {one: {place: [crate]}}
        rules: [{on: start, do: {each: "range(700)", do: {spawn: {type: wall, at: [9, 9]}}}}]
    """,
}


@pytest.mark.parametrize("cause", CASES)
def test_it_is_refused_with_its_cause(start, cause):
    with pytest.raises(ecsarcade.ContentError, match=cause):
        step(start(CASES[cause]), 3)
