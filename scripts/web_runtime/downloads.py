"""What comes from each registry. Every client uses its own configuration and its own checks."""

import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from web_runtime.steps import BuildError, once, run

PYODIDE = "pyodide@314.0.8"
PLATFORM = "pyemscripten_2026_0_wasm32"
READY_WHEELS = ("numpy==2.6.0", "pymunk==7.4.0")
PYPI_SOURCES = ("cffi==2.0.0", "pygame-ce==2.5.7", "pyyaml==6.0.3")  # as in Pyodide's lock
TOOLS = ("cython==3.1.6", "unearth==0.18.1")
COMPILER = ("clang-21", "lld=21")
HEADERS = ("emscripten=4.0.9", "python=3.14.2")
DEBIAN_RELEASE = "trixie"  # the first whose libffi knows WebAssembly
DEBIAN_SOURCES = (
    "freetype",
    "harfbuzz",
    "libffi",
    "libsdl2",
    "libsdl2-image",
    "libsdl2-mixer",
    "libsdl2-ttf",
    "libyaml",
)
DEBIAN_KEYS = "/usr/share/keyrings/debian-archive-keyring.gpg"


@dataclass(frozen=True)
class Downloads:
    """A folder for each."""

    core: Path
    wheels: Path
    pypi: Path
    debian: Path
    conda: Path


def download(work: Path) -> Downloads:
    with ThreadPoolExecutor() as pool:
        folders = [
            pool.submit(once, work / "core", PYODIDE, _core),
            pool.submit(once, work / "wheels", READY_WHEELS, _ready_wheels),
            pool.submit(once, work / "pypi", (PYPI_SOURCES, TOOLS), _pypi_sources),
            pool.submit(once, work / "debian", (DEBIAN_RELEASE, DEBIAN_SOURCES), _debian_sources),
            pool.submit(once, work / "conda", (COMPILER, HEADERS), _compiler_and_headers),
        ]
    return Downloads(*(folder.result() for folder in folders))


def _unpack(archive: Path, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    run("tar", "--extract", "--strip-components=1", "--file", archive, folder=folder)


def _core(folder: Path) -> None:
    run("npm", "pack", PYODIDE, folder=folder)
    _unpack(next(folder.glob("*.tgz")), folder)


def _ready_wheels(folder: Path) -> None:
    target = ("--platform", PLATFORM, "--python-version", "3.14", "--only-binary", ":all:")
    run(sys.executable, "-m", "pip", "download", "--no-deps", *target, *READY_WHEELS, folder=folder)


def _pypi_sources(folder: Path) -> None:
    tools = folder / "tools"
    run(sys.executable, "-m", "pip", "install", "--no-compile", "--target", tools, *TOOLS)
    # pip would configure each package for this machine before it handed over the source.
    unearth = (sys.executable, "-m", "unearth", "--no-binary", "--download")
    for requirement in PYPI_SOURCES:
        run(*unearth, folder / "unpacked", requirement, folder=tools)
        next(folder.glob("unpacked/*")).rename(folder / requirement.partition("==")[0])
    run(sys.executable, "-m", "cython", folder / "pyyaml/yaml/_yaml.pyx", folder=tools)


def _debian_sources(folder: Path) -> None:
    """Ask this machine's own mirror, with lists of our own, so that apt's are left alone."""
    mirrors = run("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian").split()
    if not mirrors:
        raise BuildError("apt knows no mirror of Debian. Run `apt-get update`, on Debian.")
    sources = folder / "sources.list"
    sources.write_text(f"deb-src [signed-by={DEBIAN_KEYS}] {mirrors[0]} {DEBIAN_RELEASE} main\n")
    (folder / "lists").mkdir()
    apt = (
        "apt-get",
        f"-oDir::Etc::SourceList={sources}",
        "-oDir::Etc::SourceParts=-",
        f"-oDir::State::Lists={folder / 'lists'}",
        f"-oDir::Cache={folder}",
    )
    run(*apt, "update", "--error-on=any")
    run(*apt, "source", "--download-only", *DEBIAN_SOURCES, folder=folder)
    for name in DEBIAN_SOURCES:
        _unpack(next(folder.glob(f"{name}_*.orig.tar.?z")), folder / name)


def _compiler_and_headers(folder: Path) -> None:
    create = ("micromamba", "create", "--yes", "--quiet", "--channel", "conda-forge")
    run(*create, "--prefix", folder / "compiler", *COMPILER)
    # Neither package is run, so their dependencies, most of the download, can be left out.
    run(*create, "--prefix", folder / "headers", "--no-deps", *HEADERS)
