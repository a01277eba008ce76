"""The editor of files of words, worked with the mouse."""

import pytest

import ecsarcade
from ecsarcade.frontend.extras import extras
from tests.frontend.extras.conftest import Player

GAME = """
size: [400, 300]
vars: {score: 0}
entities:
  rock: {vars: {size: 20, hue: red}, shape: {box: [self.size, self.size]}, look: self.hue}
level_files:
  extends: yard
  words:
    rock:
      args:
        x: {min: 0, max: 380}
        y: {min: 0, max: 280}
        size: {min: 10, max: 40}
        hue: {words: {red: red, Blue: blue}, default: red}
      spawn: {type: rock, at: "[x + size / 2, y + size / 2]", vars: {size: size, hue: hue}}
    time: {args: {seconds: {min: 1, max: 9, whole: true}}, do: {set: {level.time: seconds}}}
  editor: {grid: 10, tools: [rock 0 0 20, time 5], start: [rock 10 10 20]}
levels:
  first: {}
  yard:
    abstract: true
    vars: {time: 0}
    rules: [{on: press p1_fire, do: [{add: {game.score: 1}}, {end: won}]}]
screens: {title: {}}
"""


class Hands:
    def __init__(self, player):
        self.player, self.page = player.press("e"), player.window.scenes[-1]

    @property
    def lines(self):
        return [str(record) for record in self.page.draft.records]

    def _on_page(self, point):
        return self.page._viewport().to_window(point)

    def point(self, at):
        return self.player.point(self._on_page(self.page.view.to_window(at)))

    def click(self, at, button="mouse_left"):
        self.point(at).press(button)
        return self

    def use(self, name, side="center"):
        (rect,) = (c.rect for c in self.page.controls() if name == (c.caption or c.label))
        at = {"center": rect.center, "left": (rect.x + 16, rect.centery)}[side]
        self.player.click(self._on_page(at))
        return self


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data/stages/steps"


def test_placing_dragging_setting_removing_and_undoing(sitting):
    hands = Hands(sitting(GAME)).click((112, 108))
    assert hands.lines == ["rock 10 10 20", "rock 100 100 20"]
    hands.use("size").use("hue").use("hue").click((215, 215))
    assert hands.lines[1:] == ["rock 100 100 30 blue", "rock 200 200 30 blue"]
    hands.point((15, 25)).hold("mouse_left")
    hands.point((200, 100))
    hands.point((399, 55)).release("mouse_left").press("down")
    hands.point((100, 250))
    assert hands.lines[0] == "rock 380 41 20"
    hands.use("time").use("seconds").use("time").click((110, 110), "mouse_right")
    assert hands.lines == ["rock 380 41 20", "rock 200 200 30 blue", "time 6"]
    picture = hands.player.screenshot()
    shown = picture.get_at(hands._on_page(hands.page.view.to_window((215, 215))))
    assert shown[:3] == pytest.approx((0, 0, 255), abs=4)
    hands.player.press(*"zzzzz")
    assert hands.lines == ["rock 10 10 20", "rock 100 100 30 blue", "rock 200 200 30 blue"]


@pytest.mark.parametrize("ending", ["escape", "space"])
def test_trying_plays_the_saved_text_and_comes_back(sitting, folder, ending):
    hands = Hands(sitting(GAME)).click((112, 108)).use("time").use("try")
    window = hands.player.window
    world = window.scenes[-1].run.sim.world
    assert ([rock.position for rock in world.entities], world.level_vars["time"]) == (
        [(20, 20), (110, 110)],
        5,
    )
    assert (folder / "stage_1.txt").read_text() == "rock 10 10 20\nrock 100 100 20\ntime 5\n"
    hands.player.press(ending).wait(40)
    assert (window.scenes[-1], window.data.scores.tables("steps")) == (hands.page, [])


def test_a_draft_outlasts_the_window_and_a_new_one_follows_the_last(sitting, folder):
    Hands(sitting(GAME)).click((112, 108))
    hands = Hands(sitting(GAME))
    assert len(hands.lines) == 2
    assert hands.use("stage 1").lines == ["rock 10 10 20"]
    assert len(hands.click((212, 108)).click((312, 108)).use("stage 2", "left").lines) == 2
    assert hands.player.press("escape").screen == "title"
    assert sorted(path.name for path in folder.iterdir()) == ["stage_1.txt", "stage_2.txt"]


@pytest.mark.parametrize(
    ("text", "saved_as"),
    [
        ("# Mine\r\nROCK 50 50 20 BLUE time 3\r\n", "mine.txt"),
        ("# Mine\nrock 50 50 20 BLUE # the big one\ntime 3", "stage_1.txt"),
        ("# Mine\nrock 50 50 20 BLUE\nrok 1 2 3\ntime 3", "stage_1.txt"),
    ],
)
def test_saving_loses_nothing_that_was_typed(sitting, folder, text, saved_as):
    folder.mkdir(parents=True)
    (folder / "mine.txt").write_bytes(text.encode("utf-16"))
    Hands(sitting(GAME)).click((60, 60)).use("hue").use("save")
    assert (folder / saved_as).read_text() == "# Mine\nrock 50 50 20\ntime 3\n"
    assert saved_as == "mine.txt" or (folder / "mine.txt").read_bytes() == text.encode("utf-16")


def test_a_file_that_was_changed_meanwhile_is_not_replaced(sitting, folder):
    hands = Hands(sitting(GAME)).use("save")
    (folder / "stage_1.txt").write_text("time 2")
    hands.click((112, 108)).use("save")
    assert (folder / "stage_1.txt").read_text() == "time 2"
    assert "stage_2.txt" in hands.player.notices


def test_it_stays_open_if_the_draft_cannot_be_saved(sitting, folder):
    hands = Hands(sitting(GAME)).click((112, 108))
    folder.parent.mkdir(parents=True)
    folder.write_text("in the way")
    assert hands.player.press("escape").window.scenes[-1] is hands.page
    assert "Could not" in hands.player.notices


@pytest.mark.parametrize(
    ("tool", "message"),
    [
        ("rok 0 0 20", "did you mean 'rock'?"),
        ("rock 0 0", "write rock X Y SIZE [HUE]"),
        ("rock 0 0 99", "SIZE must be from 10 to 40"),
    ],
)
def test_a_faulty_tool_is_left_out_with_a_warning(write, tool, message):
    (warning,) = ecsarcade.load(write(GAME.replace("rock 0 0 20", tool))).warnings
    assert (warning.place.line, message in warning.message) == (16, True), warning


def test_each_of_pangs_tools_makes_a_stage_that_plays(tmp_path, cli):
    player = Player(tmp_path, (1064, 600)).play(ecsarcade.load("pang"), add_ons=extras())
    hands = Hands(player)
    for index, tool in enumerate(["hexagon", "block", "ladder", "creature", "item", "player2"]):
        hands.use(tool).click((70 + 95 * index, 220))
    player.window.quit()
    assert len(hands.lines) == 9
    code, said = cli("run", "pang", "--level", tmp_path / "stages/pang/stage_1.txt", "--ticks", 60)
    assert (code, "warning" in said) == (0, False)


def test_what_a_level_has_only_one_of_is_moved_and_not_doubled(sitting):
    single = GAME.replace(
        "      spawn: {type: rock", "      if: count(rock) == 0\n      spawn: {type: rock"
    )
    hands = Hands(sitting(single)).click((112, 108))
    assert hands.lines == ["rock 100 100 20"]
    assert hands.use("undo").lines == ["rock 10 10 20"]
