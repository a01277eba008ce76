"""What the window adds to every game: a daily challenge, continuing, replays and the like."""

from ecsarcade.frontend.extras.aside import PutAside
from ecsarcade.frontend.extras.ghost import Ghost
from ecsarcade.frontend.extras.medals import MedalNotices
from ecsarcade.frontend.extras.offers import OfferBar
from ecsarcade.frontend.extras.rewind import Rewind
from ecsarcade.frontend.extras.simple_offers import daily, editor, replays, settings, try_again
from ecsarcade.frontend.shell.add_on import AddOn


def extras() -> list[AddOn]:
    """They need a `RunRecorder` before them among a session's add-ons."""
    aside, rewind = PutAside(), Rewind()
    bar = OfferBar([aside.offers, daily, editor, try_again, rewind.offers, replays, settings])
    return [aside, rewind, bar, Ghost(), MedalNotices()]
