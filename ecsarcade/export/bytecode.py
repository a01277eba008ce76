"""Compiles a page's Python ahead of the first visit, which would otherwise take twice as long.

Only Pyodide's own Python can make its bytecode, and outside a browser only Node.js can run that.
"""

import io
import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from ecsarcade.export.archives import Files
from ecsarcade.export.runtime import Runtime
from ecsarcade.export.site_folder import digest
from ecsarcade.storage.atomic import write_atomically

_RUNNER = Path(__file__).with_suffix(".mjs")
_MOST_SECONDS = 300
#: Imports what a page does, and writes NAME.pyc beside each NAME.py that this took.
_PROGRAM = """
import os, py_compile, re, sys
sys.path.append("/site/site-packages")
import numpy.fft, ecsarcade.frontend.browser.host
for module in list(sys.modules.values()):
    file = getattr(module, "__dict__", {{}}).get("__file__") or ""
    name = re.sub(r"^/site/|^/lib/python\\d+\\.zip/", "", file)
    if name.endswith(".py") and os.path.isfile(source := "/site/" + name):
        py_compile.compile(
            source, source + "c", {library!r} + "/" + name, doraise=True,
            invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
        )
"""


def bytecode_of(files: Files, library: str, runtime: Runtime) -> Files:
    """By the name of each source that a page imports at its start. Empty without Node.js.

    `files` are those of Python's library, which a page has in the folder `library`.
    """
    program = _PROGRAM.format(library=library)
    contents = sorted((name, digest(content)) for name, content in files.items())
    version = digest(json.dumps([_RUNNER.read_text("utf-8"), program, contents]).encode())
    kept = runtime.folder / f"bytecode-{version}.zip"
    if not zipfile.is_zipfile(kept):
        compiled = _compile(files, program, runtime)
        if not compiled:
            return {}
        for outdated in runtime.folder.glob("bytecode-*.zip"):
            outdated.unlink(missing_ok=True)
        write_atomically(kept, _zipped(compiled))
        return compiled
    with zipfile.ZipFile(kept) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def in_place_of_sources(files: Files, bytecode: Files) -> Files:
    """Python reads NAME.pyc only where there is no NAME.py."""
    return {
        name + "c" if name in bytecode else name: bytecode.get(name, content)
        for name, content in files.items()
    }


def _compile(files: Files, program: str, runtime: Runtime) -> Files:
    node = shutil.which("node")
    if node is None:
        print("With Node.js on the PATH, a first visit would start twice as fast.", file=sys.stderr)
        return {}
    print("Compiling the page's Python", file=sys.stderr)
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(content)
        try:
            subprocess.run(
                [node, _RUNNER, runtime.folder, folder, program],
                capture_output=True,
                check=True,
                errors="replace",
                timeout=_MOST_SECONDS,
            )
        except (OSError, subprocess.SubprocessError) as error:
            said = str(getattr(error, "stderr", "") or "").strip()[-300:] or "nothing"
            message = f"{node} could not compile it, so a first visit will be slower. It said:"
            print(message, said, file=sys.stderr)
            return {}
        made = {name: Path(folder, name + "c") for name in files if name.endswith(".py")}
        return {name: path.read_bytes() for name, path in made.items() if path.exists()}


def _zipped(files: Files) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as zipped:
        for name, content in files.items():
            zipped.writestr(name, content)
    return buffer.getvalue()
