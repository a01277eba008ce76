"""The engine under Pyodide, where integers and pointers have 32 bits, with a page's packages."""

import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from ecsarcade.export.archives import zipped_files
from ecsarcade.formats.pictures import PICTURE_SUFFIXES, headers_to_carry
from ecsarcade.loading.sources import CONTENT, bundled_games, example_games
from tests.assets import save_font
from tests.support import lacks
from tests.web.pictures import pictures_of

ROOT = Path(__file__).parents[2]
CLOSE = 8  # of 255
PURE = ("esper", "webcolors", "pytest", "_pytest", "iniconfig", "packaging", "pluggy", "pygments")
PYTEST = """
import os, sys, unittest.mock
for name in ("hypothesis", "compileall", "py"):  # tests/conftest.py and pytest can do without
    sys.modules[name] = unittest.mock.MagicMock()
import pytest
os.chdir({root!r})
options = "-o addopts= --import-mode=importlib --capture=sys -p no:faulthandler -p no:cacheprovider"
assert pytest.main([*options.split(), "-q", "--tb=short", "-m", "not long", *{arguments!r}]) == 0
"""


@pytest.fixture(scope="session")
def run_python(runtime, tmp_path_factory):
    node, packages = shutil.which("node") or lacks("node"), tmp_path_factory.mktemp("packages")
    for name, content in zipped_files(runtime.wheels.values()).items():
        (packages / name).parent.mkdir(parents=True, exist_ok=True)
        (packages / name).write_bytes(content)
    for name in PURE:
        shutil.copytree(Path(find_spec(name).origin).parent, packages / name)

    def run(program, *folders):
        files = [file for folder in (CONTENT, *folders) for file in folder.rglob("*")]
        headers = headers_to_carry(file for file in files if file.suffix in PICTURE_SUFFIXES)
        program = f"import ecsarcade.formats.pictures as p; p.take_headers({headers!r})\n{program}"
        runner = Path(__file__).with_name("python.mjs")
        command = [node, runner, runtime.folder, program, ROOT, packages, *folders]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr

    return run


@pytest.mark.parametrize(
    "arguments",
    [
        ["tests/games/test_scenarios.py"],
        # Revision 1 took its angles from the machine's own maths library.
        ["tests/storage/test_released_replays.py", "-k", "format_2"],
        [
            "tests/physics/test_paths.py",
            "tests/gameplay/test_spacing.py",
            "tests/crowds/test_rows.py",
            "tests/frontend/drawing/test_blitting.py"
            "::test_leaving_out_what_is_hidden_changes_no_pixel",
            "-k",
            "not playtest",
        ],
        [
            "tests/crowds/test_lists.py",
            "tests/gameplay/test_grid_paths.py",
            "tests/gameplay/test_attach.py",
            "tests/physics/test_rays.py",
            "-k",
            "(on_columns and 16384) or in_bulk or a_crowd_that or queues or casts or tower",
        ],
        [
            "tests/gameplay/test_tween_crowds.py",
            "tests/physics/test_paths.py",
            "-k",
            "grows_or_turns or reflected",
        ],
    ],
    ids=["scenarios", "kept replays", "crowds", "lists, grids, riders and rays", "tweens, walls"],
)
def test_the_desktops_tests_pass(run_python, arguments):
    run_python(PYTEST.format(root=str(ROOT), arguments=arguments))


def differences(run_python, names, folder):
    """For each picture, the largest difference of a channel at each pixel."""
    program = f"from tests.web.pictures import *; save_pictures({names!r}, {str(folder)!r})"
    run_python(program, folder)
    for name in names:
        with np.load(folder / f"{Path(name).stem}.npz") as theirs:
            for moment, ours in pictures_of(name):
                assert ours.any()
                yield (name, moment), np.abs(ours.astype(int) - theirs[moment]).max(axis=2)


def test_every_game_is_drawn_as_on_the_desktop(run_python, tmp_path):
    names = [str(path) for path in (bundled_games() | example_games()).values()]
    for what, gaps in differences(run_python, names, tmp_path):
        # An angle that lies midway between two steps of a turn may be rounded the other way.
        assert (gaps > CLOSE).mean() < 0.002, what


def test_each_kind_of_picture_font_and_blend_is_drawn_as_on_the_desktop(
    run_python, write, tmp_path
):
    picture = Image.merge("RGB", [Image.linear_gradient("L").rotate(a) for a in (0, 90, 180)])
    picture, turned = picture.resize((40, 30)), Image.Exif()
    turned[0x0112] = 6
    picture.save(tmp_path / "turned.jpg", exif=turned, subsampling=0)
    picture.save(tmp_path / "progressive.jpg", progressive=True, subsampling=0)
    picture.convert("L").save(tmp_path / "grey.jpg")
    picture.quantize(8).save(tmp_path / "palette.png", transparency=2)
    picture.save(tmp_path / "keyed.png", transparency=picture.getpixel((5, 5)))
    picture.convert("L").save(tmp_path / "grey.png")
    picture.putalpha(picture.convert("L"))
    picture.save(tmp_path / "alpha.png")
    looks = [f"sprite: {{file: {path.name}}}" for path in tmp_path.glob("*.??g")]
    for font in ("ttf", "otf"):
        save_font(tmp_path / f"boxes.{font}")
        looks.append(f"text: HILT ببب, font: {font}, size: 16")
    looks += [f"color: white, {how}" for how in ("glow: 20", "alpha: 0.5", "additive: true")]
    types = [f"t{n}: {{shape: {{circle: 15}}, look: {{{look}}}}}" for n, look in enumerate(looks)]
    places = [f"{{type: t{n}, at: [50, {25 + 45 * n}]}}" for n in range(len(looks))]
    game = write(f"""
        size: [100, 560]
        background: [{{gradient: [teal, silver]}}]
        fonts: {{ttf: boxes.ttf, otf: boxes.otf}}
        entities: {{{", ".join(types)}}}
        levels: {{one: {{place: [{", ".join(places)}]}}}}
    """)
    for what, gaps in differences(run_python, [str(game)], tmp_path):
        assert gaps.max() <= CLOSE, what


def test_a_slip_among_many_names_gets_its_hint(run_python):
    run_python(
        "from ecsarcade.schema.errors import suggest\n"
        "assert 'rocket' in suggest('rockte', ['rocket', *map(str, range(100))])"
    )


def test_more_near_pairs_than_32_bits_can_count_are_refused(run_python):
    with pytest.raises(AssertionError, match="past the limit of 400,000 near pairs"):
        run_python(
            "import numpy; from ecsarcade.physics.broad_phase import overlapping\n"
            "boxes = numpy.zeros((4, 50_000)); overlapping(boxes, boxes)"
        )
