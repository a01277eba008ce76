"""Pyodide and the compiled packages that a page needs: downloaded once, checked and cached."""

import hashlib
import http.client
import json
import os
import subprocess
import sys
import tempfile
import urllib.error
import urllib.request
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from ecsarcade.storage.atomic import write_atomically
from ecsarcade.storage.folders import cache_folder

PYODIDE_VERSION = "314.0.8"
LOCK = "pyodide-lock.json"
CORE_FILES = (LOCK, "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
PACKAGES = ("cffi", "numpy", "pygame-ce", "pymunk", "pyyaml")

# Pyodide has no pymunk, but pymunk's authors publish a wheel for it.
_PYMUNK = "pymunk==7.4.0"
_PLATFORM = "pyemscripten_2026_0_wasm32"
_PYMUNK_WHEEL = f"pymunk-7.4.0-cp314-cp314-{_PLATFORM}.whl"
_PYMUNK_SHA256 = "d8f36df8d680d67ec2662b011e575f6a9ee2c816432e98c069adaa2d714b2586"
_SILENCE_SECONDS = 30


class RuntimeUnavailable(OSError):
    """The text says which file could not be had, and why."""


@dataclass(frozen=True)
class Distribution:
    core_url: str
    wheels_url: str
    core_hashes: Mapping[str, str]  # the lock file has those of the wheels


OFFICIAL = Distribution(
    core_url=f"https://cdn.jsdelivr.net/npm/pyodide@{PYODIDE_VERSION}/",
    wheels_url=f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/",
    core_hashes={
        LOCK: "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
        "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
        "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
        "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
        "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    },
)


@dataclass(frozen=True)
class Runtime:
    folder: Path
    core: tuple[Path, ...]
    wheels: dict[str, Path]  # by the package's name


def fetch_runtime(url: str | None = None) -> Runtime:
    """`url`, or else ECSARCADE_RUNTIME_URL, is the address or folder of another distribution."""
    url = url or os.environ.get("ECSARCADE_RUNTIME_URL")
    source = _distribution_at(url) if url else OFFICIAL
    folder = cache_folder() / "runtime" / _sha256(source.wheels_url.encode())[:16]

    def fetch(base_url: str, name: str, sha256: str | None) -> Path:
        return _cached(folder / name, sha256, lambda: _download(base_url + quote(name)))

    lock = fetch(source.core_url, LOCK, source.core_hashes.get(LOCK))
    listed = _listed_wheels(lock, source.core_url + LOCK)
    core = tuple(fetch(source.core_url, name, source.core_hashes.get(name)) for name in CORE_FILES)
    wheels = {package: fetch(source.wheels_url, *wheel) for package, wheel in listed.items()}
    if "pymunk" not in wheels:
        wheels["pymunk"] = _cached(folder / _PYMUNK_WHEEL, _PYMUNK_SHA256, _download_pymunk)
    return Runtime(folder, core, wheels)


def _distribution_at(place: str) -> Distribution:
    url = place if "://" in place else Path(place).expanduser().resolve().as_uri()
    url = url.removesuffix("/") + "/"
    return Distribution(url, url, core_hashes={})


def _listed_wheels(lock: Path, lock_url: str) -> dict[str, tuple[str, str]]:
    """The file name and hash of each wanted package."""
    try:
        contents = json.loads(lock.read_bytes())
        listed = contents["packages"]
        if f"_{contents['info']['abi_version']}_" not in _PLATFORM:
            raise ValueError("another version")
        return {
            name: (Path(listed[name]["file_name"]).name, listed[name]["sha256"].lower())
            for name in PACKAGES
            if name != "pymunk" or name in listed
        }
    except (ValueError, LookupError, TypeError, AttributeError):
        lock.unlink(missing_ok=True)  # so that a mended one is fetched
        raise RuntimeUnavailable(
            f"{lock_url} is not the lock file of a Pyodide 314 distribution "
            "that has cffi, numpy, pygame-ce and pyyaml."
        ) from None


def _cached(path: Path, sha256: str | None, download: Callable[[], bytes]) -> Path:
    if path.is_file() and sha256 in (None, _sha256(path.read_bytes())):
        return path
    print(f"Downloading {path.name}", file=sys.stderr)
    content = download()
    if sha256 not in (None, _sha256(content)):
        raise RuntimeUnavailable(
            f"The download of {path.name} is damaged or altered, and was not kept. "
            f"Its SHA-256 is {_sha256(content)}, and should be {sha256}."
        )
    write_atomically(path, content)
    return path


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _download(url: str) -> bytes:
    try:
        with urllib.request.urlopen(url, timeout=_SILENCE_SECONDS) as response:
            return bytes(response.read())
    except urllib.error.HTTPError as error:
        cause = f"the server answers {error.code} {error.reason}"
        error.close()
    except urllib.error.URLError as error:
        cause = getattr(error.reason, "strerror", None) or str(error.reason)
    except http.client.IncompleteRead:
        cause = "it broke off"
    except (OSError, ValueError, http.client.HTTPException) as error:
        cause = str(error)
    raise RuntimeUnavailable(
        f"Could not download {url} ({cause}). A web page needs Pyodide, which is downloaded "
        "once. Check the connection, or name a copy of its distribution with --runtime."
    )


def _download_pymunk() -> bytes:
    """By pip, which knows the user's package index and proxy."""
    target = ("--platform", _PLATFORM, "--python-version", "3.14", "--only-binary", ":all:")
    with tempfile.TemporaryDirectory() as folder:
        pip = (sys.executable, "-m", "pip", "download", "--no-input", "--no-deps", "--dest", folder)
        done = subprocess.run([*pip, *target, _PYMUNK], capture_output=True, errors="replace")
        wheel = Path(folder, _PYMUNK_WHEEL)
        if not wheel.exists():
            said = done.stderr.strip()
            raise RuntimeUnavailable(f"pip could not download {_PYMUNK_WHEEL}. It said:\n{said}")
        return wheel.read_bytes()
