"""The three packages that PyPI has no WebAssembly wheel of."""

import re
from dataclasses import dataclass
from pathlib import Path

from web_runtime.downloads import Downloads
from web_runtime.toolchain import Source

SDL_FOLDERS = (
    *(".", "atomic", "audio", "audio/dummy", "cpuinfo", "events", "file", "filesystem/dummy"),
    *("haptic", "haptic/dummy", "hidapi", "joystick", "joystick/dummy", "libm", "loadso/dummy"),
    *("locale", "locale/dummy", "power", "render", "render/software", "sensor", "sensor/dummy"),
    *("stdlib", "thread", "thread/generic", "timer", "timer/unix"),
    *("video", "video/dummy", "video/yuv2rgb"),
)
# The page does input, sound and display, so SDL needs no driver that reaches the browser.
SDL_BROWSER_SETTINGS = re.compile(r"^#define SDL_\w*(_EMSCRIPTEN|GL|LOADSO|DISK).*$", re.MULTILINE)
SDL_DUMMIES = ("VIDEO_DRIVER", "JOYSTICK", "LOADSO", "FILESYSTEM")
FREETYPE_FILES = (
    *("base/ftbase", "base/ftbbox", "base/ftbitmap", "base/ftdebug", "base/ftglyph"),
    *("base/ftinit", "base/ftmm", "base/ftstroke", "base/ftsynth", "base/ftsystem"),
    *("autofit/autofit", "cache/ftcache", "cff/cff", "gzip/ftgzip", "psaux/psaux"),
    *("pshinter/pshinter", "psnames/psnames", "raster/raster", "sfnt/sfnt", "smooth/smooth"),
    "truetype/truetype",
)
FREETYPE_MODULES = re.compile(
    r"^FT_USE_MODULE.* (?:autofit|tt|cff|ps\w+|sfnt|ft_smooth|ft_raster1)_.*\n", re.MULTILINE
)


@dataclass(frozen=True)
class Recipe:
    name: str
    root: Path
    """The unpacked source package."""
    python: dict[str, Path]
    """Each package, and the folder that it is copied from."""
    module: str
    """The compiled module's dotted name."""
    sources: list[Source]
    licences: dict[str, Path]


def recipes(downloads: Downloads, work: Path) -> list[Recipe]:
    """The longest to compile come first."""
    return [_pygame(downloads, work), _pyyaml(downloads), _cffi(downloads, work)]


def _sources(paths: list[Path], *flags: str) -> list[Source]:
    return [Source(path, flags) for path in paths]


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def _cffi(downloads: Downloads, work: Path) -> Recipe:
    root, libffi = downloads.pypi / "cffi", downloads.debian / "libffi"
    # Pyodide itself holds libffi. Only the header is wanted, which `configure` would fill in.
    blanks = {"TARGET": "wasm32", "HAVE_LONG_DOUBLE": "1", "FFI_EXEC_TRAMPOLINE_TABLE": "0"}
    template = (libffi / "include/ffi.h.in").read_text()
    _write(work / "ffi/ffi.h", re.sub(r"@(\w+)@", lambda blank: blanks.get(blank[1], ""), template))
    flags = (
        *("-DFFI_BUILDING", "-DUSE__THREAD", "-DHAVE_SYNC_SYNCHRONIZE"),
        *(f"-I{work / 'ffi'}", f"-I{libffi / 'src/wasm32'}"),
    )
    sources = _sources([root / "src/c/_cffi_backend.c"], *flags)
    python = {"cffi": root / "src/cffi"}
    return Recipe("cffi", root, python, "_cffi_backend", sources, {"cffi": root / "LICENSE"})


def _pyyaml(downloads: Downloads) -> Recipe:
    root, libyaml = downloads.pypi / "pyyaml", downloads.debian / "libyaml"
    flags = (
        *("-DYAML_VERSION_MAJOR=0", "-DYAML_VERSION_MINOR=2", "-DYAML_VERSION_PATCH=5"),
        *('-DYAML_VERSION_STRING="0.2.5"', f"-I{libyaml / 'include'}"),
    )
    sources = _sources([root / "yaml/_yaml.c", *sorted(libyaml.glob("src/*.c"))], *flags)
    licences = {"PyYAML": root / "LICENSE", "LibYAML": libyaml / "License"}
    return Recipe("pyyaml", root, {"yaml": root / "lib/yaml"}, "yaml._yaml", sources, licences)


def _pygame(downloads: Downloads, work: Path) -> Recipe:
    root = downloads.pypi / "pygame-ce"
    sdl, image, mixer, ttf, freetype = (
        downloads.debian / name
        for name in ("libsdl2", "libsdl2-image", "libsdl2-mixer", "libsdl2-ttf", "freetype")
    )
    harfbuzz = downloads.debian / "harfbuzz"
    config = work / "sdl/config.h"  # read first, it takes the place of SDL's own
    settings = SDL_BROWSER_SETTINGS.sub("", (sdl / "include/SDL_config_emscripten.h").read_text())
    _write(config, settings + "".join(f"#define SDL_{name}_DUMMY 1\n" for name in SDL_DUMMIES))
    modules = FREETYPE_MODULES.findall(
        (freetype / "include/freetype/config/ftmodule.h").read_text()
    )
    _write(work / "freetype/modules.h", "".join(modules))

    headers = [f"-I{library / 'include'}" for library in (sdl, image, mixer, freetype)]
    common = (*headers, f"-I{ttf}", f"-include{config}", "-DDECLSPEC=")
    own = ("base.c", "bitmask.c", "rotozoom.c", "SDL_gfx/SDL_gfxPrimitives.c")
    major, minor, patch = version_of(root).split(".")
    sources = [
        *_sources(
            [root / "src_c" / name for name in own],
            *(*common, "-DBUILD_STATIC", "-DNO_SDL2", '-DPG_VERSION_TAG=""'),
            *(f"-DPG_MAJOR_VERSION={major}", f"-DPG_MINOR_VERSION={minor}"),
            *(f"-DPG_PATCH_VERSION={patch}", f"-I{root}/src_c"),
        ),
        *_sources(
            [harfbuzz / "src/harfbuzz.cc"],
            *(*headers, "-DHB_TINY", "-DHAVE_FREETYPE", "-Os", "-fno-exceptions", "-fno-rtti"),
        ),
        *_sources(
            [freetype / f"src/{name}.c" for name in FREETYPE_FILES],
            *(*headers, "-DFT2_BUILD_LIBRARY"),
            f'-DFT_CONFIG_MODULES_H="{work / "freetype/modules.h"}"',
        ),
        *_sources(
            [path for folder in SDL_FOLDERS for path in sorted(sdl.glob(f"src/{folder}/*.c"))],
            *common,
        ),
        *_sources(
            sorted(image.glob("src/*.c")),
            *(*common, "-DUSE_STBIMAGE", "-DLOAD_BMP", "-DLOAD_JPG", "-DLOAD_PNG"),
        ),
        *_sources(
            sorted(mixer.glob("src/*.c")), *common, f"-I{mixer}/src", f"-I{mixer}/src/codecs"
        ),
        *_sources([ttf / "SDL_ttf.c"], *common, "-DTTF_USE_HARFBUZZ", f"-I{harfbuzz}/src"),
    ]
    licences = {
        "SDL2": sdl / "LICENSE.txt",
        "SDL2_image": image / "LICENSE.txt",
        "SDL2_mixer": mixer / "LICENSE.txt",
        "SDL2_ttf": ttf / "LICENSE.txt",
        "HarfBuzz": harfbuzz / "COPYING",
        "FreeType": freetype / "docs/FTL.TXT",
    }
    return Recipe("pygame_ce", root, {"pygame": root / "src_py"}, "pygame.base", sources, licences)


def version_of(root: Path) -> str:
    return (root / "PKG-INFO").read_text().partition("\nVersion: ")[2].split()[0]
