"""`ecsarcade` with no arguments."""

from ecsarcade.cli.play import standard_add_ons


def arcade(renderer: str | None) -> None:
    from ecsarcade.frontend.launcher.front import TITLE, Launcher
    from ecsarcade.frontend.shell.window import Window
    from ecsarcade.frontend.widgets import SIZE

    with Window.open(SIZE, TITLE, renderer=renderer) as window:
        window.push(Launcher(window, standard_add_ons))
        window.run()
