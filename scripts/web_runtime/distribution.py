"""Puts the core, the wheels and a lock file together, laid out as Pyodide's distribution is."""

import hashlib
import json
import os
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from web_runtime.downloads import PLATFORM, download
from web_runtime.recipes import Recipe, recipes, version_of
from web_runtime.toolchain import Toolchain

CORE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
LOCK = "pyodide-lock.json"
TAG = f"cp314-cp314-{PLATFORM}"
MODULE_SUFFIX = ".cpython-314-wasm32-emscripten.so"
PACKAGE_SUFFIXES = (".py", ".ttf", ".bmp")


def build_distribution(folder: Path, work: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    print("Downloading", flush=True)
    downloads = download(work)
    print("Compiling", flush=True)
    toolchain = Toolchain(downloads, work)
    wheels = []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        builds = [
            (recipe, pool.map(toolchain.compile, recipe.sources))
            for recipe in recipes(downloads, work)
        ]
        for recipe, objects in builds:
            module = toolchain.link(recipe.module.rpartition(".")[2], list(objects))
            wheels.append(_built_wheel(recipe, module, folder))
    wheels.append(_without_tests(next(downloads.wheels.glob("numpy-*.whl")), folder))
    wheels.append(Path(shutil.copy(next(downloads.wheels.glob("pymunk-*.whl")), folder)))
    for name in CORE:
        shutil.copyfile(downloads.core / name, folder / name)
    _write_lock(downloads.core / LOCK, wheels, folder)
    print(f"The stand-in is in {folder}")


def _write_wheel(path: Path, files: dict[str, bytes]) -> Path:
    with zipfile.ZipFile(path, "w") as wheel:
        for name, data in sorted(files.items()):
            # A bare ZipInfo has a fixed date, so that the same files give the same hash.
            wheel.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return path


def _built_wheel(recipe: Recipe, module: bytes, folder: Path) -> Path:
    stem = f"{recipe.name}-{version_of(recipe.root)}"
    files = {
        recipe.module.replace(".", "/") + MODULE_SUFFIX: module,
        f"{stem}.dist-info/METADATA": (recipe.root / "PKG-INFO").read_bytes(),
        f"{stem}.dist-info/WHEEL": f"Wheel-Version: 1.0\nTag: {TAG}\n".encode(),
    }
    for package, source in recipe.python.items():
        for path in source.rglob("*"):
            if path.suffix in PACKAGE_SUFFIXES:
                files[f"{package}/{path.relative_to(source)}"] = path.read_bytes()
    for part, path in recipe.licences.items():
        files[f"{stem}.dist-info/licenses/{part}.txt"] = path.read_bytes()
    return _write_wheel(folder / f"{stem}-{TAG}.whl", files)


def _without_tests(source: Path, folder: Path) -> Path:
    """Pyodide's own wheels have none."""
    with zipfile.ZipFile(source) as wheel:
        files = {name: wheel.read(name) for name in wheel.namelist() if "/tests/" not in name}
    return _write_wheel(folder / source.name, files)


def _write_lock(official: Path, wheels: list[Path], folder: Path) -> None:
    lock = json.loads(official.read_bytes())
    lock["packages"] = {}
    for wheel in wheels:
        name, version = wheel.name.split("-")[:2]
        name = name.replace("_", "-")
        lock["packages"][name] = {
            "name": name,
            "version": version,
            "file_name": wheel.name,
            "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
            "install_dir": "site",
            "package_type": "package",
            "imports": [],
            "depends": ["cffi"] if name == "pymunk" else [],
        }
    (folder / LOCK).write_text(json.dumps(lock, indent=1))
