"""Compiles C into a module that Pyodide can load.

conda-forge's Emscripten is older than Pyodide's, so only its headers are used, with plain clang.
"""

import re
import runpy
import shutil
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from web_runtime.downloads import Downloads
from web_runtime.steps import fingerprint, once, run

COMPILE_FLAGS = (
    *("--no-default-config", "-target", "wasm32-unknown-emscripten", "-DEMSCRIPTEN", "-DNDEBUG"),
    *("-O2", "-w", "-fPIC", "-fvisibility=hidden"),
    *("-fwasm-exceptions", "-mllvm", "-wasm-enable-sjlj"),
    *("-Xclang", "-iwithsysroot/include/compat"),
)
LINK_FLAGS = (
    *("-shared", "--experimental-pic", "--import-memory", "-Bsymbolic", "--strip-debug"),
    "--unresolved-symbols=import-dynamic",
    "--export=__wasm_call_ctors",
    "--export-if-defined=__wasm_apply_data_relocs",
)
SYSCONFIG = "_sysconfigdata__emscripten_wasm32-emscripten.py"


@dataclass(frozen=True)
class Source:
    path: Path
    flags: tuple[str, ...]


class Toolchain:
    def __init__(self, downloads: Downloads, work: Path) -> None:
        self._programs = downloads.conda / "compiler/bin"
        self._objects = work / "objects"
        self._objects.mkdir(exist_ok=True)
        headers = downloads.conda / "headers"
        sysroot = next(headers.glob("lib/emscripten-*/cache/sysroot"))
        python = once(work / "python", SYSCONFIG, lambda to: _python_headers(downloads, to))
        self._flags = (*COMPILE_FLAGS, f"--sysroot={sysroot}", f"-I{python}")

    def compile(self, source: Source) -> Path:
        flags = (*self._flags, *source.flags)
        inputs = fingerprint(source.path, source.path.stat().st_ctime_ns, flags)
        target = self._objects / f"{source.path.stem}-{inputs}.o"
        if not target.exists():  # clang names its output only when it is whole
            run(self._programs / "clang-21", *flags, "-c", source.path, "-o", target)
        return target

    def link(self, module: str, objects: Sequence[Path]) -> bytes:
        target = self._objects / f"{module}.so"
        export = f"--export=PyInit_{module}"
        run(self._programs / "wasm-ld", *LINK_FLAGS, export, *objects, "-o", target)
        return target.read_bytes()


def _python_headers(downloads: Downloads, folder: Path) -> None:
    """Linux's headers, with each setting of pyconfig.h as Pyodide's own build recorded it."""
    shutil.copytree(downloads.conda / "headers/include/python3.14", folder, dirs_exist_ok=True)
    with zipfile.ZipFile(downloads.core / "python_stdlib.zip") as library:
        settings = runpy.run_path(library.extract(SYSCONFIG, folder))["build_time_vars"]

    def as_recorded(line: re.Match[str]) -> str:
        name = line[1]
        if name not in settings:
            return line[0]
        return f"#define {name} {settings[name]}" if settings[name] else ""

    config = folder / "pyconfig.h"
    setting = re.compile(r"^(?:#define|/\* #undef) (\w+).*$", re.MULTILINE)
    config.write_text(setting.sub(as_recorded, config.read_text()))
