"""Rewrite docs/reference/ from the declarations in the code. A test fails while it is stale."""

from pathlib import Path

from ecsarcade.core.registry import Registry
from ecsarcade.loading.registry import BUILT_IN
from ecsarcade.tools.manual.reference import reference_pages

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "reference"

if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, text in reference_pages(Registry(BUILT_IN, [])).items():
        (FOLDER / name).write_text(text, encoding="utf-8", newline="\n")
