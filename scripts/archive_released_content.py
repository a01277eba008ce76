"""Makes the archive of the first release's content, which replays of format 1 play against.

It needs the repository's history. The result depends only on that commit.
"""

import argparse
import gzip
import io
import subprocess
import tarfile
import tempfile
from dataclasses import replace
from pathlib import Path

from ecsarcade.loading import sources
from ecsarcade.loading.bundle import Bundle
from ecsarcade.loading.file_log import FileLog
from ecsarcade.loading.loader import load_from
from ecsarcade.revisions import under
from ecsarcade.simulation.bundle_format import encode_bundle
from ecsarcade.storage.content_hash import file_digest
from ecsarcade.storage.first_format import ARCHIVE

RELEASE = "6027978"


class _ReleaseLog(FileLog):
    def __init__(self, content: Path) -> None:
        super().__init__()
        self.library = sorted(content.glob("library/*.yaml"))

    def library_files(self) -> list[Path]:
        return self.library


def bundle_of(content: Path) -> Bundle:
    """All that loading takes from each game in a folder like `content/`, and from its library."""

    def label(path: str | Path) -> str:
        return Path(path).relative_to(content).as_posix()

    log, games = _ReleaseLog(content), {}
    for path in [*sorted(sources.games_in(content).values()), content / "library" / "starter"]:
        with under(1):
            games[label(path)] = [label(file) for file in load_from(log, path, []).files]
    files = {}
    for key in sorted(log.files, key=label):
        file = log.files[key]
        file_digest(Path(key), file)
        links = {name: label(target) for name, target in sorted(file.links.items())}
        files[label(key)] = replace(file, links=links)
    return Bundle(files, games, library=[label(file) for file in log.library])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", nargs="?", type=Path, default=ARCHIVE)
    out = parser.parse_args().out
    command = ["git", "archive", RELEASE, "content"]
    tar = subprocess.check_output(command, cwd=Path(__file__).parents[1])
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(tar)) as files:
        files.extractall(folder, filter="data")
        bundle = bundle_of(Path(folder, "content").resolve())
    with out.open("wb") as file, gzip.GzipFile("", "wb", fileobj=file, mtime=0) as packed:
        packed.write(encode_bundle(bundle))
    print(f"{out}: {len(bundle.files)} files in {out.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
