"""What goes into a stand-alone program, and under which licences."""

import io
import re
import sys
import sysconfig
import textwrap
import zipfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path, PurePosixPath

from ecsarcade.loading import packs, sources
from ecsarcade.loading.registry import ENTRY_POINT_GROUP
from ecsarcade.schema.files import text_of

ENGINE = Path(__file__).parents[2]
_TOOLS_ONLY = {"jinja2", "psutil", "rich", "typer", "watchfiles"}
#: Imported by some package, for work that no game asks of it.
_UNUSED = (
    *("tkinter", "readline", "curses", "pydoc", "doctest", "pdb", "unittest"),
    *("PIL.AvifImagePlugin", "PIL._avif", "PIL.ImageTk", "PIL._imagingtk"),
    *("PIL._imagingcms", "PIL._webp", "pymunk.examples"),
)
_LICENCE_FILE = re.compile(r"(?i)licen[cs]e|copying|notice|lgpl")
_LIBRARY_FILE = re.compile(r"(lib|SDL)\w+(?=.*\.(so|dll|dylib))")
_NOTICE = """\
The game belongs to its authors. It is run by the software below, which brings
these shared libraries:

{libraries}

pygame-ce, FluidSynth, libsndfile, mpg123 and libquadmath are under the GNU
Lesser General Public License 2.1. They are separate, unchanged files, which you
may replace. SDL2 is under the zlib licence, and OpenSSL under Apache 2.0.
Portions are copyright (c) The FreeType Project. This software is based in part
on the work of the Independent JPEG Group."""


def options() -> Iterator[str]:
    """For PyInstaller, which would take in whatever a package imports if that is installed."""
    needed = _needed()
    for module, owners in metadata.packages_distributions().items():
        is_needed = any(_key(owner) in needed for owner in owners) or module == ENGINE.name
        if module.isidentifier() and not is_needed and module not in sys.stdlib_module_names:
            yield f"--exclude-module={module}"
    yield from (f"--exclude-module={module}" for module in _UNUSED)
    for file in sorted((ENGINE / "frontend").rglob("*")):
        if file.is_file() and file.suffix not in (".py", ".pyc"):
            yield f"--add-data={file}:{file.parent.relative_to(ENGINE.parent)}"
    yield f"--add-data={sources.LIBRARY}:{ENGINE.name}/content/library"
    for plugin in metadata.entry_points(group=ENTRY_POINT_GROUP):
        assert plugin.dist
        yield f"--hidden-import={plugin.module}"
        yield f"--copy-metadata={plugin.dist.name}"


def licences(title: str, packed: bytes, program: Path) -> str:
    """The game's own notes, then the licence of each part of the built program."""
    libraries = {found[0] for f in program.rglob("*") if (found := _LIBRARY_FILE.match(f.name))}
    sections = [
        (title, _NOTICE.format(libraries=textwrap.fill(", ".join(sorted(libraries)), 79))),
        *_notes(packed),
        (f"Python {sys.version.split()[0]}", _python_licence()),
        *map(_licence, [*_needed().values(), metadata.distribution("pyinstaller")]),
    ]
    return "\n\n".join(f"{'=' * 79}\n{head}\n{'=' * 79}\n\n{text}" for head, text in sections)


def _needed() -> dict[str, metadata.Distribution]:
    """The engine and the installed plugins, with all that they require."""
    from packaging.requirements import Requirement  # comes with PyInstaller

    plugins = metadata.entry_points(group=ENTRY_POINT_GROUP)
    waiting, found = [ENGINE.name, *(plugin.dist.name for plugin in plugins if plugin.dist)], {}
    for name in waiting:
        if _key(name) not in found:
            found[_key(name)] = distribution = metadata.distribution(name)
            for each in map(Requirement, distribution.requires or ()):
                is_for_tools = name == ENGINE.name and each.name in _TOOLS_ONLY
                if not is_for_tools and (not each.marker or each.marker.evaluate({"extra": ""})):
                    waiting.append(each.name)
    return found


def _key(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def _notes(packed: bytes) -> Iterator[tuple[str, str]]:
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        for label in archive.namelist():
            if packs.NOTE.fullmatch(PurePosixPath(label).name):
                yield label, text_of(archive.read(label), "replace")


def _python_licence() -> str:
    files = (
        Path(folder, "LICENSE.txt") for folder in (sysconfig.get_path("stdlib"), sys.base_prefix)
    )
    texts = (file.read_text("utf-8") for file in files if file.is_file())
    return next(texts, "Python Software Foundation License, version 2")


def _licence(distribution: metadata.Distribution) -> tuple[str, str]:
    files = [
        file
        for file in distribution.files or ()
        if _LICENCE_FILE.search(file.name) and file.suffix not in (".py", ".pyc")
    ]
    addresses = distribution.metadata.get_all("Project-URL", [])
    texts = [text_of(file.read_binary(), "replace") for file in files]
    return f"{distribution.name} {distribution.version}", "\n\n".join(
        ["\n".join(addresses), *texts]
    )
