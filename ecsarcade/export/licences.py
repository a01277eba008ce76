"""The notices and licence texts that travel with an exported site."""

import re
import zipfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from ecsarcade.export.runtime import PYODIDE_VERSION, Runtime

_INSTALLED = ("ecsarcade", "esper", "webcolors", "pygame-ce")  # its wheel for pages has no text
_LICENCE_FILE = re.compile(r"\.dist-info/(licen[cs]e|copying)|/LGPL\.txt$", re.IGNORECASE)
_RULE = "=" * 79

_NOTICE = f"""\
The games on this site belong to their authors. They are run by this software.

ecsarcade, esper, cffi, PyYAML with LibYAML, pymunk with Munk2D: MIT licence.
NumPy, webcolors: BSD 3-clause licence.

Pyodide {PYODIDE_VERSION}: Mozilla Public License 2.0, https://mozilla.org/MPL/2.0/
    Its source is at https://github.com/pyodide/pyodide
    It holds Python, copyright (c) 2001 Python Software Foundation, all rights
    reserved. The licences of Python and of the libraries in it are at
    https://docs.python.org/3.14/license.html
    It is built with Emscripten and musl: MIT licence.

pygame-ce: GNU Lesser General Public License 2.1.
    Its source is at https://github.com/pygame-community/pygame-ce
    It is unchanged and is loaded as a separate module, which you may replace.
    It holds SDL2, SDL2_image, SDL2_mixer and SDL2_ttf (zlib licence), and may
    hold HarfBuzz (MIT), libpng, libogg and libvorbis (BSD), libmodplug (public
    domain) and mpg123 (LGPL 2.1; source at https://www.mpg123.de).
    Portions are copyright (c) The FreeType Project, https://freetype.org.
    It is based in part on the work of the Independent JPEG Group.
"""


def licence_text(runtime: Runtime) -> str:
    versions = ", ".join(" ".join(wheel.name.split("-")[:2]) for wheel in runtime.wheels.values())
    files = [
        *(file for name in _INSTALLED for file in _installed_licences(name)),
        *(file for wheel in runtime.wheels.values() for file in _wheel_licences(wheel)),
    ]
    texts = [f"{_RULE}\n{name}\n{_RULE}\n\n{text.decode(errors='replace')}" for name, text in files]
    return "\n".join([_NOTICE, f"Versions: {versions}.\n", *texts])


def _installed_licences(package: str) -> Iterator[tuple[str, bytes]]:
    for file in metadata.files(package) or []:
        if _LICENCE_FILE.search(file.as_posix()):
            yield file.as_posix(), file.read_binary()


def _wheel_licences(path: Path) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(path) as wheel:
        for file in wheel.infolist():
            if _LICENCE_FILE.search(file.filename) and not file.is_dir():
                yield file.filename, wheel.read(file)
