"""One round for each reader."""

import gzip
import json
import re
import shutil
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import Any

import yaml
from PIL import Image

import ecsarcade
from ecsarcade.core.game import Game
from ecsarcade.loading import sources
from ecsarcade.schema.types import ANY
from ecsarcade.simulation.bots import RandomBot
from ecsarcade.storage.replays import open_replay, recording
from ecsarcade.tools.lint import problems_of
from fuzzing import playing
from fuzzing.extremes import Case, cases, entries
from fuzzing.invention import TYPES, Inventor
from fuzzing.mutation import mutate_bytes, mutate_tree, mutate_words
from fuzzing.trial import Trial

ARENA = Path(__file__).with_name("arena.yaml")
DOCS = Path(__file__).parents[2] / "docs"
SAMPLES = Path(__file__).parents[2] / "tests" / "samples"
_EXAMPLE = re.compile(r"^```yaml\n(.*?)^```", re.S | re.M)
_BATCH = 50
_STRIDE = 7919  # a prime, so that seeds in a row differ and still reach every case
_TEXT_SUFFIXES = (".yaml", ".txt", ".tmx", ".tmj", ".tsx", ".tsj", ".json")


def content(trial: Trial) -> None:
    """An example of the docs, or one file of a bundled game, is damaged."""
    dice, path = trial.dice, trial.case / "game"
    if dice.random() < 0.15:
        games = [*sources.bundled_games().values(), sources.LIBRARY / "starter"]
        shutil.copytree(dice.choice(games), path)
        file = dice.choice(sorted(file for file in path.rglob("*") if file.is_file()))
    else:
        path = file = trial.write("game.yaml", dice.choice(_examples()))
    file.write_bytes(_damaged(file.read_bytes(), file.suffix, dice))
    if game := trial.attempt(partial(ecsarcade.load, path), "load"):
        _use(trial, game)
        named = [name for name in game.levels if name.endswith(file.stem.lstrip("0"))]
        level = dice.choice(named or list(game.levels))
        trial.attempt(partial(playing.play, game, level), f"play {level}")
        if file.parent.name == "tests":
            trial.attempt(partial(playing.run_scenarios, game), "test")


def features(trial: Trial) -> None:
    """Types, levels, art, sound and screens with extreme values, a line for each."""
    dice, lines = trial.dice, ["entities:"]
    inventor, selfless = Inventor(dice), Inventor(dice, has_self=False)
    registry, numbers = inventor.registry, range(12)
    arena = yaml.load(ARENA.read_bytes(), yaml.BaseLoader)
    for number in numbers:
        parent = dice.choice(TYPES)
        own = [name for name in arena["entities"][parent] if name in registry.components]
        added = dict.fromkeys(dice.choice([*own * 5, *registry.components, "look"]) for _ in "ab")
        inventor.components = [*own, *added, "look"]
        parts = {name: inventor.value(registry.components[name].field) for name in added}
        if dice.random() < 0.2:
            parts = {"states": {"one": parts, "two": {}}}
        lines += [f"  t{number}:", f"    extends: {parent}", *_entries(parts, 4), "    rules:"]
        lines += ["      - {on: after 9, do: []}"]  # a list stays, whatever else is dropped
        lines += [f"      - {_flow(inventor.rule())}" for _ in range(3)]
    lines.append("levels:")
    for number in numbers:
        setting = dice.choice(list(registry.settings))
        lines += _level(number, {setting: selfless.value(registry.settings[setting])})
    for section in registry.sections.values():
        entry = "title" if section.like_levels else next(iter(arena.get(section.name, ["new"])))
        lines += _entries({section.name: {entry: selfless.value(section.field)}}, 0)
    for key in dice.sample(list(registry.game_keys), 2):
        lines += _entries({key: selfless.value(registry.game_keys[key])}, 0)
    if game := _load_sound_lines(trial, lines):
        _use(trial, game)
        for level in game.levels:
            trial.attempt(partial(playing.play, game, level), f"play {level}")


def extremes(trial: Trial) -> None:
    """One extreme value to a level, so that no mistake hides another. Seeds go through them all."""
    every = _extreme_cases()
    chosen = [every[(trial.seed * _BATCH + n) % len(every)] for n in range(_BATCH)]
    types, levels = ["entities:"], ["levels:"]
    for number, (parent, own, settings) in enumerate(chosen):
        types += [f"  t{number}:", f"    extends: {parent}", *_entries(own, 4)]
        levels += _level(number, settings)
    if game := _load_sound_lines(trial, types + levels):
        for level, case in zip(game.levels, chosen, strict=True):
            trial.attempt(partial(playing.play, game, level, 16), f"play {level} {case}")


def sections(trial: Trial) -> None:
    """Sprites, sounds, tunes and screens with one extreme value each."""
    every = _extreme_entries()
    name, entry = every[trial.seed * _STRIDE % len(every)]
    look = {"sprite": "odd" if name == "sprites" else "tile", "fit": "stretch"}
    mod = {name: {"odd": entry}, "entities": {"hero": {"look": look}}}
    mod["levels"] = {"one": {"extends": "arena"}}
    path, mods = trial.write("game.yaml", ARENA.read_bytes()), [trial.write("mod.yaml", _flow(mod))]
    if game := trial.attempt(partial(ecsarcade.load, path, mods), f"load {entry}"):
        screen = "odd" if name == "screens" else "about"
        trial.attempt(partial(playing.show, game, screen, trial.case / "a.png"), f"show {entry}")
        trial.attempt(partial(playing.listen, game), f"listen {entry}")


def expressions(trial: Trial) -> None:
    """Typed and damaged expressions, each worked out and shown in a run of its own."""
    dice, inventor = trial.dice, Inventor(trial.dice)
    lines = ["levels: {one: {extends: arena}}", "entities:", "  worm:", "    rules:"]
    lines += ["      - {on: after 9, do: []}"]
    for pick in range(60):
        text = inventor.expression(ANY, dice.randint(1, 4))
        text = mutate_words(text, dice) if dice.random() < 0.3 else text
        actions = [{"append": {"game.bag": text}}, {"set": {"self.look.text": "{game.bag}"}}]
        rule = {"on": f"when game.pick == {pick}", "do": actions, "name": f"rule_{pick}"}
        lines.append(f"      - {_flow(rule)}")
    if game := _load_sound_lines(trial, lines):
        for pick in re.findall(r'"rule_(\d+)"', "".join(lines)):
            trial.attempt(partial(playing.play, game, None, 1, pick=int(pick)), f"play {pick}")


def stages(trial: Trial) -> None:
    """A bundled level file, damaged."""
    name, file = trial.dice.choice(_level_files())
    if file.suffix != ".txt":  # a map names the files around it
        copied = shutil.copytree(sources.bundled_games()[name], trial.case / "games" / name)
        path = copied / file.relative_to(sources.bundled_games()[name])
    else:
        path = trial.case / file.name
    path.write_bytes(_damaged(file.read_bytes(), file.suffix, trial.dice))
    game = _bundled(name)
    if level := trial.attempt(partial(game.read_level, path), "load"):
        trial.attempt(partial(playing.play, game, level, 8), "play")


def replays(trial: Trial) -> None:
    """A replay is recorded, then damaged in its header, its content, its input or its gzip."""
    dice, path = trial.dice, trial.case / "run.replay"
    Image.new("RGB", (16, 8)).save(trial.case / "odd.png")
    mod = trial.write("mod.yaml", "sprites: {odd: {file: odd.png, size: [8, 8]}}")
    game_file = trial.write("game.yaml", ARENA.read_bytes() + b"  one: {extends: arena}")
    game = ecsarcade.load(game_file, [mod])
    level = dice.choice([None, trial.write("own.yaml", "{extends: arena, place: [gunner]}")])
    bot, sim = RandomBot(game, trial.seed), ecsarcade.Simulation(game, 1, level, {"xs": [1, [2]]})
    with sim, recording(sim, path) as advance:
        for _ in range(12):
            advance(bot.decide(sim.world))
    if dice.random() < 0.25:
        path.write_bytes(dice.choice(sorted(SAMPLES.glob("*.replay"))).read_bytes())
        shutil.copy(SAMPLES / "replay-1.yaml", trial.case)
    packed = path.read_bytes()
    lines = gzip.decompress(packed).decode().split("\n")
    for _ in range(20):
        damaged = gzip.compress(_damaged_replay(lines, dice).encode(errors="replace"))
        path.write_bytes(mutate_bytes(packed, dice) if dice.random() < 0.2 else damaged)
        trial.attempt(partial(_verify, path), "replay")


def _damaged_replay(lines: list[str], dice: Random) -> str:
    json_lines = [number for number, line in enumerate(lines) if line.startswith('{"')]
    input_line = len(lines) - dice.randint(2, 6)
    at = dice.choice([0, dice.choice(json_lines), dice.choice(json_lines), input_line])
    if at in json_lines and dice.random() < 0.7:
        line = json.dumps(mutate_tree(json.loads(lines[at]), dice))
    else:
        line = mutate_words(lines[at], dice)
    return "\n".join([*lines[:at], line, *lines[at + 1 :]])


def _level(number: int, settings: dict[str, Any]) -> list[str]:
    """The arena, with type `number` both placed in it and spawned by another entity."""
    launcher = f"{{type: launcher, at: [60, 44], vars: {{what: t{number}}}}}"
    place = f"    place: [{launcher}, {{type: t{number}, at: [70, 100]}}]"
    return [f"  l{number}:", "    extends: arena", place, *_entries(settings, 4)]


def _verify(path: Path) -> None:
    playback, _ = open_replay(path)
    try:
        playback.verify()
        ecsarcade.Renderer(playback.game).draw(playback.sim)
    finally:
        playback.close()


def _use(trial: Trial, game: Game) -> None:
    trial.attempt(partial(problems_of, game), "check")
    trial.attempt(partial(playing.browse, game, trial.case / "home", trial.dice), "browse")
    if game.path.is_file():
        trial.attempt(partial(playing.listen, game), "listen")


def _load_sound_lines(trial: Trial, lines: list[str]) -> Game | None:
    """Lays the lines over the arena, and drops those that are refused until the rest load."""
    # A solid board turns the short cuts of walkers and balls off, so half the rounds have none.
    solid = b"gray, solid: " + (b"true" if trial.seed % 2 else b"false")
    path = trial.write("game.yaml", ARENA.read_bytes().replace(b"gray, solid: true", solid))
    for _ in range(6):
        mod = trial.write("mod.yaml", "\n".join(lines))
        game = trial.attempt(partial(ecsarcade.load, path, [mod]), "load")
        if trial.refusal is None:
            return game
        places = [problem.place for problem in trial.refusal.problems]
        faulty = {place.line for place in places if place.file == str(mod)}
        kept = [text for n, text in enumerate(lines, 1) if n not in faulty or '"' not in text]
        if kept == lines:
            break
        lines[:] = kept
    return None


def _flow(data: Any) -> str:
    """JSON, with the characters escaped that YAML would refuse or take for a line end."""
    text = json.dumps(data, ensure_ascii=False)
    return re.sub("[\x7f-\x9f\u2028\u2029]", lambda found: ascii(found[0])[1:-1], text)


def _entries(entries: dict[str, Any], indent: int) -> list[str]:
    return [f'{" " * indent}"{key}": {_flow(value)}' for key, value in entries.items()]


def _damaged(data: bytes, suffix: str, dice: Random) -> bytes:
    roll = dice.random()
    if suffix not in _TEXT_SUFFIXES or roll < 0.15:
        return mutate_bytes(data, dice)
    if suffix in (".yaml", ".tmj", ".json") and roll < 0.7:
        is_yaml = suffix == ".yaml"
        tree = yaml.load(data, yaml.BaseLoader) if is_yaml else json.loads(data)
        text = _flow(mutate_tree(tree, dice))
    else:
        text = mutate_words(data.decode(), dice)
    return text.encode(errors="replace")


@cache
def _examples() -> list[str]:
    """Those of the docs that are whole games, and the arena."""
    pages = (page.read_text("utf-8") for page in sorted(DOCS.glob("*.md")))
    found = [text for page in pages for text in _EXAMPLE.findall(page)]
    arena = ARENA.read_text("utf-8") + "  one: {extends: arena}\n"
    return [text for text in found if re.search("^levels:", text, re.M)] + [arena] * 3


@cache
def _level_files() -> list[tuple[str, Path]]:
    files = [(n, f) for n, game in sources.bundled_games().items() for f in sorted(game.rglob("*"))]
    maps = [(name, file) for name, file in files if file.suffix in (".tmx", ".tmj")]
    return [(name, file) for name, file in files if file.suffix == ".txt"] + maps * 10


@cache
def _extreme_cases() -> list[Case]:
    every = list(cases())
    Random(0).shuffle(every)
    return every


@cache
def _extreme_entries() -> list[tuple[str, Any]]:
    return list(entries())


@cache
def _bundled(name: str) -> Game:
    return ecsarcade.load(name)


READERS: dict[str, Callable[[Trial], None]] = {
    reader.__name__: reader
    for reader in (content, features, extremes, sections, expressions, stages, replays)
}
