"""A static site that plays games under Pyodide."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ecsarcade.core.game import Game
from ecsarcade.export import pages
from ecsarcade.export.archives import Files, archive, engine_files, library_files, zipped_files
from ecsarcade.export.bytecode import bytecode_of, in_place_of_sources
from ecsarcade.export.licences import licence_text
from ecsarcade.export.pack import pack
from ecsarcade.export.runtime import Runtime, fetch_runtime
from ecsarcade.export.site_folder import MANIFEST, check_folder, digest, replace_site
from ecsarcade.formats.pictures import headers_to_carry
from ecsarcade.loading.file_log import FileLog, logs
from ecsarcade.loading.loader import load_from
from ecsarcade.loading.registry import without_plugins
from ecsarcade.schema.errors import ArgumentError, ContentError

_EMPTY_ZIP = b"PK\x05\x06" + bytes(18)


def page_of(game: Game, games: Sequence[Game]) -> str:
    """From the site's top. It is plain ASCII, so it needs no quoting in an address."""
    if len(games) == 1:
        return "index.html"
    plain = "-".join(re.findall(r"[a-z0-9_]+", game.name.lower()))[:40]
    if plain != game.name:
        plain = f"{plain or 'game'}-{digest(game.name.encode(errors='replace'))[:8]}"
    return f"games/{plain}/index.html"


def write_site(
    games: Sequence[Game], folder: Path, *, has_server: bool = False, runtime_url: str | None = None
) -> None:
    """Raises `ContentError`, `StorageError`, `RuntimeUnavailable` or `OSError`."""
    for name, count in Counter(game.name for game in games).items():
        if count > 1:
            raise ArgumentError(f"{count} of the games are named '{name}'; rename their folders")
    for game in games:
        _refuse_plugins(game)
    check_folder(folder, ["index.html"])
    packs = [pack(game, with_scenarios=False) for game in games]
    site, runtime = _Site(), fetch_runtime(runtime_url)
    boot = _add_python(site, runtime) | {"manifest": MANIFEST, "hasServer": has_server}
    assets = site.add_folder("page", pages.page_assets())
    packed = [site.add_file("game", ".zip", each) for each in packs]
    version = digest(json.dumps([sorted(site.files), has_server]).encode())
    preload = [f"{boot['runtime']}{name}.js" for name in ("pyodide", "pyodide.asm")]
    game_pages = [
        pages.GamePage(
            game,
            page_of(game, games),
            boot
            | {"name": game.name, "game": file, "version": version, "pictures": _pictures(game)},
            preload,
        )
        for game, file in zip(games, packed, strict=True)
    ]
    site.files["licences.txt"] = licence_text(runtime).encode()
    site.files |= pages.site_pages(game_pages, assets=assets, has_server=has_server)
    replace_site(folder, site.files, version)


def _refuse_plugins(game: Game) -> None:
    if not game.registry.has_plugins:
        return
    try:
        load_from(FileLog(), game.path, list(game.mods), without_plugins())
    except ContentError as error:
        first = error.problems[0]
        message = f"this needs a plugin, and a web page has none ({first.message})"
        raise ContentError.at(first.place, message) from None


def _pictures(game: Game) -> str:
    return headers_to_carry(Path(key) for key, file in logs[game].files.items() if file.size)


class _Site:
    """Names hold a hash of the content, so that no browser's cache can mix two exports."""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}

    def add_file(self, stem: str, suffix: str, content: bytes) -> dict[str, Any]:
        path = f"{stem}-{digest(content)}{suffix}"
        self.files[path] = content
        return self.entry(path)

    def add_folder(self, stem: str, files: Files) -> str:
        digests = {name: digest(content) for name, content in sorted(files.items())}
        folder = f"{stem}-{digest(json.dumps(digests).encode())}/"
        self.files |= {folder + name: content for name, content in files.items()}
        return folder

    def entry(self, path: str) -> dict[str, Any]:
        """As `page/engine_files.js` takes it."""
        return {"path": path, "size": len(self.files[path])}


def _add_python(site: _Site, runtime: Runtime) -> dict[str, Any]:
    """Gives what `page/engine_python.js` needs to know."""
    core = {path.name: path for path in runtime.core}
    info = json.loads(core["pyodide-lock.json"].read_bytes())["info"]
    library = "/lib/python" + info["python"].rpartition(".")[0]
    folder = site.add_folder(
        "pyodide",
        {  # not every host knows .mjs, and browsers refuse a module of another type
            "pyodide.js": core["pyodide.mjs"].read_bytes(),
            "pyodide.asm.js": core["pyodide.asm.mjs"].read_bytes(),
            "pyodide.asm.wasm": core["pyodide.asm.wasm"].read_bytes(),
            "empty.zip": _EMPTY_ZIP,
        },
    )
    parts = {
        "python": library_files(core["python_stdlib.zip"]),
        "engine": _in_site_packages(engine_files()),
        "packages": _in_site_packages(zipped_files(runtime.wheels.values())),
    }
    every_file = {name: content for files in parts.values() for name, content in files.items()}
    bytecode = bytecode_of(every_file, library, runtime)
    archives = {
        name: archive(in_place_of_sources(files, bytecode), library)
        for name, files in parts.items()
    }
    return {
        "runtime": folder,
        "library": library,
        "isCompiled": bool(bytecode),
        "wasm": site.entry(f"{folder}pyodide.asm.wasm"),
        "lock": {"info": info, "packages": {}},
        "archives": [site.add_file(name, ".bin", content) for name, content in archives.items()],
    }


def _in_site_packages(files: Files) -> Files:
    return {f"site-packages/{name}": content for name, content in files.items()}
