"""`ecsarcade score-server`."""

import sys
from typing import Annotated

import typer

from ecsarcade.schema.errors import ArgumentError
from ecsarcade.storage import UserData
from ecsarcade.storage.server_address import server_address


def score_server(
    address: Annotated[
        str | None, typer.Argument(metavar="URL", help="That of an `ecsarcade serve`.")
    ] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Send scores nowhere.")] = False,
) -> None:
    """Show or set the server to which your games send their high scores. At first there is none.

    Example: `ecsarcade score-server http://localhost:8000`
    """
    if clear and address is not None:
        raise ArgumentError("give an address or --clear, not both")
    data, is_saved = UserData(), True
    if clear or address is not None:
        try:
            is_saved = data.settings.change(score_server=server_address(address or ""))
        except ValueError as error:
            raise ArgumentError(f"cannot use '{address}': {error}") from None
    description = describe_server(data)
    for message in data.take_messages():
        print(message, file=sys.stderr)
    if not is_saved:
        raise typer.Exit(1)
    print(f"score server: {description}")


def describe_server(data: UserData) -> str:
    """It asks nothing of the network."""
    server = data.settings.current.score_server
    if not server:
        return "none is set, so scores stay on this computer"
    waiting = len(data.outbox.waiting(server))
    return f"{server} (runs waiting to be sent: {waiting})" if waiting else server
