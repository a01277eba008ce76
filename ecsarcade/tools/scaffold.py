"""Starts a new game as a copy of the starter or of another game."""

import json
import os
import re
import shutil
from pathlib import Path

from ecsarcade.loading.registry import installed
from ecsarcade.loading.sources import LIBRARY, YAML_SUFFIXES
from ecsarcade.schema.errors import ArgumentError
from ecsarcade.schema.files import is_inside, read_text
from ecsarcade.schema.spelling import as_written
from ecsarcade.tools.manual.json_schema import game_schema, scenario_schema

STARTER = LIBRARY / "starter"
GAME_SCHEMA, SCENARIO_SCHEMA = "ecsarcade.schema.json", "scenarios.schema.json"
_MODELINE = "# yaml-language-server: $schema="


def new_game(folder: Path, model: Path = STARTER) -> None:
    if os.path.lexists(folder) and (not folder.is_dir() or any(folder.iterdir())):
        raise ArgumentError(
            f"'{folder}' already exists, and nothing is ever overwritten; "
            "name a new or empty folder"
        )
    files = {Path("game.yaml"): model}
    if model.is_dir():
        own = (file for file in sorted(model.rglob("*")) if is_inside(file, [model]))
        files = {file.relative_to(model): file for file in own if file.is_file()}
    for name, source in files.items():
        if name.name not in (GAME_SCHEMA, SCENARIO_SCHEMA) and not any(
            p[0] == "." for p in name.parts
        ):
            _copy(source, folder, name)
    for schema_name, schema in ((GAME_SCHEMA, game_schema), (SCENARIO_SCHEMA, scenario_schema)):
        (folder / schema_name).write_text(json.dumps(schema(installed())), encoding="utf-8")


def _copy(source: Path, folder: Path, name: Path) -> None:
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    if name.suffix not in YAML_SUFFIXES:
        shutil.copyfile(source, folder / name)
        return
    text = re.sub(f"^{re.escape(_MODELINE)}.*\n", "", read_text(source))
    if source.parent == STARTER:
        words = as_written(folder.resolve().name).replace("_", " ")
        title = json.dumps(words.title(), ensure_ascii=False)
        text = re.sub(r"(?m)^title: .*", lambda _: f"title: {title}", text)
    schema = "../" * (len(name.parts) - 1) + (
        SCENARIO_SCHEMA if name.parts[0] == "tests" else GAME_SCHEMA
    )
    (folder / name).write_text(f"{_MODELINE}{schema}\n{text}", encoding="utf-8", errors="replace")
