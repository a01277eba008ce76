"""The routes that games talk to."""

import asyncio
import ipaddress
import re
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from ecsarcade.server.arcade import Arcade
from ecsarcade.server.files import in_pieces
from ecsarcade.server.limits import Limits, Refusal
from ecsarcade.server.names import seat_names
from ecsarcade.server.tables import Entry
from ecsarcade.storage import TABLE_SIZE

_FRESH = {"Cache-Control": "no-cache"}


class Api:
    def __init__(self, arcade: Arcade) -> None:
        self._arcade = arcade
        self.routes = [
            Route("/api/games/{game}/scores", self._tables),
            Route("/api/games/{game}/scores", self._enter, methods=["POST"]),
            Route("/api/entries/{id}/replay", self._replay),
        ]

    def _tables(self, request: Request) -> Response:
        game = self._arcade.game_of(request)
        best = self._arcade.tables.best(game.id, TABLE_SIZE)
        tables = {table: [_row(entry) for entry in entries] for table, entries in best.items()}
        return JSONResponse(
            {"content_hash": game.edition.content_hash, "tables": tables}, 200, _FRESH
        )

    async def _enter(self, request: Request) -> Response:
        arcade, address = self._arcade, _address_of(request)
        game, names = arcade.game_of(request), seat_names(request.query_params.getlist("name"))
        with arcade.provers.place(address):
            await run_in_threadpool(arcade.tables.count_upload, address, arcade.limits)
            upload = await _receive(request, arcade.limits)
            proof = await arcade.provers.prove(address, game.edition, upload)
            made = await run_in_threadpool(
                arcade.tables.enter, game.id, proof, names, arcade.limits
            )
        entries = [
            _row(entry) | {"table": entry.table, "rank": entry.rank, "seat": score.seat}
            for entry, score in zip(made, proof.scores, strict=True)
        ]
        return JSONResponse({"entries": entries}, 201)

    def _replay(self, request: Request) -> Response:
        id_ = request.path_params["id"]
        replay = self._arcade.tables.replay(int(id_)) if re.fullmatch("[0-9]{1,10}", id_) else None
        if replay is None:
            raise Refusal(404, "There is no such entry. It may have been removed.")
        saved_as = {"Content-Disposition": f'attachment; filename="entry-{id_}.replay"'}
        return in_pieces(replay, "application/octet-stream", _FRESH | saved_as)


def _row(entry: Entry) -> dict[str, Any]:
    return {"id": entry.id, "name": entry.name, "score": entry.score, "detail": entry.detail}


def _address_of(request: Request) -> str:
    """One household has a whole /64 of IPv6, so that counts as one address."""
    try:
        address = ipaddress.ip_address(request.client.host if request.client else "")
    except ValueError:
        return "unknown"
    if address.version == 4:
        return str(address)
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


async def _receive(request: Request, limits: Limits) -> bytes:
    too_large = Refusal(413, f"This replay is past the limit of {limits.upload_bytes:,} bytes.")
    if int(request.headers.get("Content-Length", 0)) > limits.upload_bytes:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(limits.upload_seconds):
            async for piece in request.stream():
                body += piece
                if len(body) > limits.upload_bytes:
                    raise too_large
    except (TimeoutError, ClientDisconnect):
        message = f"The upload did not arrive within {limits.upload_seconds:g} seconds."
        raise Refusal(408, message, 30) from None
    return bytes(body)
