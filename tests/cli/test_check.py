"""What `check` knows of content that loads."""

import pytest

from ecsarcade.schema import errors

GAME = "format: 1\nvars: {score: 0}\nlevels: {a: {}}\n"
RULES = "rules:\n  - {on: tick, do: {add: {game.score: 1}}}\n"
PLACED = "\nlevels: {a: {place: [ball]}}"


@pytest.mark.parametrize(
    ("text", "circle"),
    [
        ("vars: {a: game.b + 1, b: game.a + 1}\nlevels: {a: {}}", "game.a -> game.b -> game.a"),
        ("vars: {a: game.a + 1}", "game.a -> game.a"),
        (
            "levels: {a: {vars: {c: level.a, a: [level.b], b: level.c}}}",
            "level.c -> level.a -> level.b -> level.c",
        ),
        ("entities: {ball: {vars: {a: self.b, b: self.a}}}" + PLACED, "self.a -> self.b -> self.a"),
        (
            "entities: {ball: {vars: {r: self.shape.circle}, shape: {circle: self.r}}}" + PLACED,
            "self.r -> shape -> self.r",
        ),
        (
            "entities: {ball: {spawner: {type: bit, every: 0.1}}, bit: {vars: {a: self.a}}}"
            + PLACED,
            "self.a -> self.a",
        ),
    ],
)
@pytest.mark.parametrize("command", ["check", "run"])
def test_circular_defaults_are_an_error_that_names_the_circle(cli, write, command, text, circle):
    code, printed = cli(command, write(f"format: 1\n{text}"))
    (error,) = [line for line in printed.splitlines() if "error" in line]
    assert code == 1
    assert ".yaml:2:" in error
    assert f"circle: {circle};" in error


def test_a_circle_that_set_breaks_still_plays(cli, write):
    code, printed = cli("run", write("vars: {a: game.b + 1, b: game.a + 1}"), "--set", "b=1")
    assert (code, "game.a = 2" in printed) == (0, True)


def test_a_circle_is_sound_if_each_spawn_breaks_it(cli, write):
    text = """
        format: 1
        entities: {ball: {vars: {r: self.d / 2, d: self.r * 2}}}
        levels: {a: {place: [{type: ball, vars: {r: 1}}, {type: ball, vars: {d: 1}}]}}
        """
    assert cli("check", path := write(text)) == (0, f"{path}: ok\n")
    code, printed = cli("check", write(text.replace(", vars: {d: 1}", "")))
    assert (code, "ball is spawned at" in printed) == (1, True)


def test_a_circle_that_can_play_is_a_warning(cli, write):
    path = write("entities: {ball: {vars: {v: self.vx + 1}, velocity: [self.v, 0]}}" + PLACED)
    code, printed = cli("check", path)
    assert (code, "self.v -> velocity -> self.v" in printed) == (0, True)
    assert '"velocity": [1.0, 0.0]' in cli("run", path, "--json")[1]


def test_a_game_variable_cannot_read_a_level(cli, write):
    code, printed = cli("check", write("vars: {a: level.b}\nlevels: {a: {vars: {b: 1}}}"))
    assert (code, "before any level starts" in printed) == (1, True)


@pytest.mark.parametrize(
    "text", ["", "# to do", "format: 1\ntitle: Pang", GAME, "entities: {ball: {look: red}}"]
)
def test_an_empty_game(cli, write, text):
    assert "the game is empty" in cli("check", write(text))[1]


def test_a_game_that_is_empty_without_its_folder(cli, write):
    write(RULES, "rules.yaml")
    assert "name their folder" in cli("check", game := write(GAME, "game.yaml"))[1]
    assert cli("check", game.parent) == (0, f"{game.parent}: ok\n")


COPIES = [
    "rules - Copy.yaml",
    "rules - Kopie (2).yaml",
    "rules copy 2.yaml",
    "rules 2.yaml",
    "rules (1).yaml",
    "Copy of rules.yaml",
    "rules (Ann's conflicted copy 2026-03-01).yaml",
    "rules.sync-conflict-20260301-101500-ABCDEFG.yaml",
    "rules-DESKTOP-4F2K9.yaml",
    "rules_BACKUP_812.yaml",
    "rules.orig.yaml",
    "rules - 복사본.yaml",
    "old/rules.yaml",
]
REWRITTEN = RULES.replace("do:", "if: game.score < 99, do:")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        *((name, REWRITTEN) for name in COPIES),
        ("rules - Copy.yaml", RULES),
        ("rules2.yaml", RULES.replace("1", "5")),
        ("untitled.yaml", "# mine\nrules:\n- do: {add: {game.score: 1}}\n  on: tick"),
        ("untitled.yaml", RULES + "  - {on: start, do: []}"),
    ],
)
def test_a_stray_copy_is_named_with_its_original(cli, write, tmp_path, name, text):
    write(GAME, "game.yaml")
    original, copy = write(RULES, "rules.yaml"), write(text, name)
    code, printed = cli("check", tmp_path)
    assert code == 0
    assert f"'{copy}' looks like a copy of '{original}'" in printed
    assert printed.count("warning") == 1


@pytest.mark.parametrize("name", ["rules2.yaml", "more_rules.yaml", "copy.yaml", "boss/rules.yaml"])
def test_other_rules_are_no_copy(cli, write, tmp_path, name):
    write(GAME, "game.yaml"), write(RULES, "rules.yaml"), write(REWRITTEN, name)
    assert cli("check", tmp_path) == (0, f"{tmp_path}: ok\n")


def test_a_copy_that_repeats_names_is_called_a_copy(cli, write, tmp_path):
    write(GAME, "game.yaml")
    copy = write(GAME, "game - Copy.yaml")
    assert f"if '{copy}' is a stray copy" in cli("check", tmp_path)[1]


def test_a_mod_within_its_game_is_read_twice(cli, write, tmp_path):
    write(GAME, "game.yaml")
    assert "read 2 times" in cli("check", tmp_path, "--mod", write(RULES, "mods/fast.yaml"))[1]


def test_a_thousand_typos_take_few_close_comparisons(cli, write, monkeypatch):
    compared, closest = [], errors.difflib.get_close_matches

    def counting(word, names, **options):
        compared.extend(names)
        return closest(word, names, **options)

    monkeypatch.setattr(errors.difflib, "get_close_matches", counting)
    rules = (f"- {{on: signal wave_{n:04}, do: {{signal: wve_{n:04}}}}}" for n in range(1000))
    _, printed = cli("check", write("\n".join(["rules:", *rules])))
    assert "'wve_0713' is never heard; did you mean 'wave_0713'?" in printed
    assert len(compared) < 10_000
