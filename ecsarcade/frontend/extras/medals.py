"""Tells the player what a cleared level has earned."""

from ecsarcade.core.clock import TICKS_PER_SECOND
from ecsarcade.frontend.shell.add_on import AddOn
from ecsarcade.frontend.shell.run import Run
from ecsarcade.screens.progress_settings import progress_of

_MEDALS = ("", "Bronze", "Silver", "Gold")


class MedalNotices(AddOn):
    """Only in a game that counts lives: in others, nearly every medal is gold."""

    def after_step(self, run: Run) -> None:
        clear = run.levels.cleared
        if clear and self.session.flow.is_fair(run) and progress_of(run.sim.game).lives:
            data, name = self.session.window.data, self.session.flow.scores.game_name
            medal, ticks = clear.record
            best = data.progress.levels(name)[clear.level].ticks
            note = "your best" if ticks <= best else f"best {best / TICKS_PER_SECOND:.1f} s"
            text = f"{_MEDALS[medal]} medal · {ticks / TICKS_PER_SECOND:.1f} s, {note}"
            self.session.window.notices.add(text)
