"""How recorders, inspectors and the like join a session."""

from ecsarcade.frontend.shell.hooks import SessionHooks
from ecsarcade.frontend.shell.session import Session


class AddOn(SessionHooks[Session]):
    """Override what you need of `SessionHooks` and `RunObserver`."""
