"""Runs the application under uvicorn."""

import asyncio
import errno
import signal
import socket
import sys
from collections.abc import Mapping, Sequence

import uvicorn

from ecsarcade.server.app import make_app
from ecsarcade.server.arcade import Arcade

LOOPBACK = ("127.0.0.1", "::1")
_SECONDS_TO_FINISH = 3


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:  # the latter for a name that no host can have
        is_taken = isinstance(error, OSError) and error.errno == errno.EADDRINUSE
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0].lower()
        advice = "choose another --port" if is_taken else "check --host and --port"
        raise OSError(0, f"{cause}; {advice}", f"cannot listen on {host}, port {port}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)  # or answers wait 40 ms
    return listener


class Server(uvicorn.Server):
    """It believes the `X-Forwarded-For` of `proxies`, which are addresses or networks."""

    def __init__(
        self, arcade: Arcade, site: Mapping[str, bytes], proxies: Sequence[str] = LOOPBACK
    ) -> None:
        config = uvicorn.Config(
            make_app(arcade, site),
            log_level="warning",
            lifespan="off",
            ws="none",
            forwarded_allow_ips=list(proxies),
            headers=[("X-Content-Type-Options", "nosniff")],
        )
        super().__init__(config)
        self._provers = arcade.provers

    def run_until_stopped(self, listener: socket.socket) -> None:
        # uvicorn raises the signal again once it has stopped, which would skip all cleaning up.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: sys.exit())
        self.run([listener])

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._provers.close()
        asyncio.get_running_loop().call_later(_SECONDS_TO_FINISH, self._hang_up)
        await super().shutdown(sockets)

    def _hang_up(self) -> None:
        """uvicorn's own time limit would print a traceback for each slow client."""
        for connection in list(self.server_state.connections):
            connection.transport.abort()
