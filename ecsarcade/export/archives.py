"""The Python files that a page needs, in archives that the browser unpacks while Pyodide starts."""

import gzip
import json
import re
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from importlib.util import find_spec
from pathlib import Path

from ecsarcade.loading import sources

Files = Mapping[str, bytes]  # by path

_PURE_PACKAGES = ("esper", "webcolors")
_UNUSED = re.compile(
    r"(.*/)?(tests|docs|examples|include|__pycache__|__?pyinstaller|[^/]*\.dist-info)/"
    r"|.*\.(pyi|pxd|pyx|a|h|c|typed|bmp|ico|icns)$"
    r"|numpy/(f2py|testing|polynomial|distutils)/|cffi/"
    r"|(_pyrepl|multiprocessing|unittest|xmlrpc|pydoc_data)/|ssl.py"
    r"|ecsarcade/(cli|server|export|tools|gym|content|frontend/gpu/shaders)/"
)
_SITECUSTOMIZE = b"""
import gc, sys
gc.disable()  # until the first frame: nearly all that is made meanwhile stays
sys.dont_write_bytecode = False
"""


def archive(files: Files, folder: str) -> bytes:
    """Gzip around a line of JSON, with each file's path and size, and then the files."""
    names = sorted(files)
    sizes = {f"{folder}/{name}": len(files[name]) for name in names}
    contents = b"".join(files[name] for name in names)
    # Python goes by a file's time to tell whether the bytecode of an earlier visit is still good.
    parts = [json.dumps({"sizes": sizes, "time": zlib.crc32(contents) >> 1}).encode(), contents]
    return gzip.compress(b"\n".join(parts), compresslevel=6, mtime=0)


def zipped_files(zips: Iterable[Path]) -> Files:
    """All but those that no page imports."""
    files: dict[str, bytes] = {}
    for path in zips:
        with zipfile.ZipFile(path) as zipped:
            names = [name for name in zipped.namelist() if _is_used(name)]
            files |= {name: zipped.read(name) for name in names}
    return files


def library_files(python_stdlib: Path) -> Files:
    """Pyodide would import from the zip, which compiles each file twice and keeps no bytecode."""
    return {**zipped_files([python_stdlib]), "sitecustomize.py": _SITECUSTOMIZE}


def engine_files() -> Files:
    """The engine, its library of content, and the packages that are the same on any machine."""
    files = _files_in(Path(__file__).parent.parent, "ecsarcade")
    for name in _PURE_PACKAGES:
        spec = find_spec(name)
        assert spec and spec.origin
        files |= _files_in(Path(spec.origin).parent, name)
    used = {name: path for name, path in files.items() if _is_used(name)}
    used |= _files_in(sources.LIBRARY, "ecsarcade/content/library")
    return {name: path.read_bytes() for name, path in used.items()}


def _files_in(folder: Path, name: str) -> dict[str, Path]:
    files = (path for path in folder.rglob("*") if path.is_file())
    return {f"{name}/{path.relative_to(folder).as_posix()}": path for path in files}


def _is_used(name: str) -> bool:
    return not name.endswith("/") and not _UNUSED.match(name)
