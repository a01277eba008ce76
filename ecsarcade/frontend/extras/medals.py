"""Tells the player what a cleared level has earned."""

from ecsarcade.frontend.shell.add_on import AddOn
from ecsarcade.frontend.shell.run import Run
from ecsarcade.screens.facts import MEDALS
from ecsarcade.screens.progress_settings import progress_of


class MedalNotices(AddOn):
    """Only in a game that counts lives: in others, nearly every medal is gold."""

    def after_step(self, run: Run) -> None:
        clear = run.levels.cleared
        if clear and self.session.flow.is_fair(run) and progress_of(run.sim.game).lives:
            data, name = self.session.window.data, self.session.flow.scores.game_name
            record, best = clear.record, data.progress.levels(name)[clear.level]
            note = "your best" if record.ticks <= best.ticks else f"best {best.time}"
            text = f"{MEDALS[record.medal].title()} medal · {record.time}, {note}"
            self.session.window.notices.add(text)
