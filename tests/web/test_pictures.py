"""A page has no Pillow, so the export carries what Pillow read of each picture."""

from PIL import Image

import ecsarcade
from ecsarcade.export.pack import pack
from tests.web.browser import started

PIXEL = """([x, y]) => {
    const canvas = document.querySelector("canvas");
    const pixel = canvas.getContext("2d").getImageData(x * canvas.width, y * canvas.height, 1, 1);
    return [...pixel.data];
}"""


def test_a_turned_jpeg_from_a_zip_is_upright(new_page, export_site, serve_folder, write, tmp_path):
    picture, turned = Image.new("RGB", (300, 400), "red"), Image.Exif()
    picture.paste("blue", (0, 200, 300, 400))
    turned[0x0112] = 6  # a quarter turn clockwise
    picture.save(tmp_path / "a.jpg", exif=turned)
    game = ecsarcade.load(write("size: [400, 300]\nbackground: {file: a.jpg, fit: natural}"))
    (tmp_path / "game.zip").write_bytes(pack(game))
    page = new_page()
    started(page, serve_folder(export_site(tmp_path / "game.zip")))
    left, right = (page.evaluate(PIXEL, [x, 0.5]) for x in (0.02, 0.98))
    assert left[2] > left[0] + 50 and right[0] > right[2] + 50
