"""The offers that need nothing kept between presses."""

from collections.abc import Iterator
from datetime import date

from ecsarcade.frontend.editor.page import EditorPage, editing_of
from ecsarcade.frontend.extras.offers import Offer, is_front
from ecsarcade.frontend.extras.replay_page import ReplayPage
from ecsarcade.frontend.launcher.settings import SettingsPage
from ecsarcade.frontend.shell.devices import Button
from ecsarcade.frontend.shell.session import Session
from ecsarcade.simulation.scoring import has_scores


def settings(session: Session, screen: str) -> Iterator[Offer]:
    def take(_: Button) -> None:
        session.window.push(SettingsPage(session.window, [session.game], session.game))

    if screen == "pause":
        yield Offer("SETTINGS", "tab", "pad_y", take)


def daily(session: Session, screen: str) -> Iterator[Offer]:
    def take(_: Button) -> None:
        session.flow.play_daily(today := date.today())
        session.window.notices.add(f"The challenge of {today}: the same for everyone")

    if is_front(session, screen) and session.flow.is_as_made and has_scores(session.game):
        yield Offer("DAILY CHALLENGE", "t", "pad_right_trigger", take)


def editor(session: Session, screen: str) -> Iterator[Offer]:
    window, game = session.window, session.game
    if is_front(session, screen) and window.data.has_disk and (editing := editing_of(game)):
        yield Offer(
            "EDITOR",
            "e",
            "pad_left_trigger",
            lambda _: window.push(EditorPage(window, game, editing)),
        )


def try_again(session: Session, screen: str) -> Iterator[Offer]:
    flow = session.flow
    if screen == "game_over":
        if flow.can_continue():
            yield Offer("CONTINUE?", "c", "pad_x", lambda _: flow.continue_run())
        yield Offer("TRY AGAIN", "r", "pad_y", lambda _: flow.restart())


def replays(session: Session, screen: str) -> Iterator[Offer]:
    shown, window = session.screen, session.window
    if shown and shown.world.settings.get("score_table"):
        table = shown.facts.table
        rows = window.data.scores.table(session.flow.scores.game_name, table)

        def take(_: Button) -> None:
            window.push(ReplayPage(window, session.game, table, rows))

        if any(row.replay for row in rows):
            yield Offer("REPLAYS", "v", "pad_x", take)
