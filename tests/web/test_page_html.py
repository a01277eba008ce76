"""What the pages hold, as far as that shows with no browser."""

import io
from html.parser import HTMLParser
from posixpath import dirname, join, normpath
from urllib.parse import unquote

import pytest
from PIL import Image

import ecsarcade
from ecsarcade.export.pages import GamePage, page_assets, site_pages
from ecsarcade.export.poster import pictures_of
from ecsarcade.export.touch import touch_controls

MARKUP = '</title></script><b x="1">&amp;{{ 7 }}'


@pytest.fixture
def made(tmp_path):
    def made(text, name="game", title="Test"):
        path = tmp_path / f"{name}.yaml"
        levels = "" if "levels:" in text else "levels: {first: {}}\n"
        path.write_text(f"format: 1\ntitle: '{title}'\nsize: [120, 80]\n{levels}{text}", "utf-8")
        return ecsarcade.load(path)

    return made


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(html.decode())

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.texts.append(data)

    def links(self):
        return [found[key] for _, found in self.tags for key in ("href", "src") if found.get(key)]


def site_of(games, has_server=False):
    pages = [GamePage(game, f"{game.name}/index.html", {"name": MARKUP}, []) for game in games]
    files = site_pages(pages, assets="page/", has_server=has_server)
    return files | {f"page/{name}": content for name, content in page_assets().items()}


def test_an_authors_words_stay_text(made):
    text = f"description: '{MARKUP}'\ncontrols: {{fire: '{MARKUP}', left: '{MARKUP}'}}"
    site = site_of([made(text, "a", MARKUP), made("", "b")])
    for path in ("index.html", "a/index.html"):
        page = Parsed(site[path])
        assert MARKUP in page.texts
        assert not [tag for tag, found in page.tags if tag == "b" or "x" in found]


def test_each_link_is_relative_and_leads_to_a_file(made):
    site = site_of([made("", "a b#c"), made("", "plain")])
    for path in ("index.html", "a b#c/index.html"):
        targets = {normpath(join(dirname(path), unquote(to))) for to in Parsed(site[path]).links()}
        assert targets - site.keys() - {"."} == {"licences.txt"}


def test_tables_are_linked_only_with_a_server_and_a_score(made):
    games = [made("vars: {score: 0}", "scored"), made("", "unscored")]

    def links(path, has_server):
        return [to for to in Parsed(site_of(games, has_server)[path]).links() if "scores" in to]

    assert links("scored/index.html", True) == ["../scores/scored/"]
    assert links("index.html", True) == ["scores/"]
    assert links("unscored/index.html", True) == links("scored/index.html", False) == []


@pytest.mark.parametrize(
    ("text", "pad", "buttons", "is_dragged"),
    [
        ("", "", "", False),
        (
            "entities: {a: {shape: {circle: 4}, gravity: 9, walker: {jump: 9}}}",
            "left right up down",
            "fire",
            False,
        ),
        ("entities: {a: {move: {axis: x, speed: 1, pointer: true}}}", "left right", "", True),
        ("entities: {a: {move: {speed: 1}}}", "left right up down", "", False),
        ("controls: {left: Flip, right: Flop, fire: Go}", "left right", "fire right", False),
        (
            "controls: {bomb: Bomb}\nrules: [{on: press start, do: {end: won}}]",
            "",
            "bomb start",
            False,
        ),
    ],
)
def test_touch_controls_are_those_that_the_game_has(made, text, pad, buttons, is_dragged):
    touch = touch_controls(made(text))
    assert list(touch.pad) == pad.split()
    assert [button.name for button in touch.buttons] == buttons.split()
    assert touch.is_dragged == is_dragged


@pytest.mark.parametrize(
    ("later", "colour"),
    [
        ("{set: {self.look.color: red}}", (255, 0, 0)),
        ("[{set: {self.look.color: red}}, {end: lost}]", (0, 0, 255)),
        ("{set: {game.zero: 1 / game.zero}}", (0, 0, 255)),
    ],
    ids=["plays on", "ends", "fails"],
)
def test_the_poster_shows_the_game_in_play(made, later, colour):
    game = made(
        f"""
vars: {{zero: 0}}
entities:
  box:
    shape: {{box: [40, 40]}}
    look: {{color: "#0000ff"}}
    rules: [{{on: after 2, do: {later}}}]
levels: {{first: {{place: [{{type: box, at: [60, 40]}}]}}}}
""".replace("red", '"#ff0000"')
    )
    poster = Image.open(io.BytesIO(pictures_of(game).poster))
    assert (poster.size, poster.getpixel((60, 40))) == ((120, 80), colour)
