"""The routes as one application, and how it answers what it refuses."""

import logging
from collections.abc import Mapping

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from ecsarcade.server.api import Api
from ecsarcade.server.arcade import Arcade
from ecsarcade.server.files import Files
from ecsarcade.server.limits import Refusal
from ecsarcade.server.pages import Pages
from ecsarcade.storage import StorageError

_log = logging.getLogger(__name__)


def make_app(arcade: Arcade, site: Mapping[str, bytes]) -> Starlette:
    pages = Pages(arcade)
    files = Route("/{path:path}", Files({**site, **pages.files}).respond)

    async def refuse(request: Request, error: Exception) -> Response:
        refusal = _as_refusal(error)
        if request.scope["path"].startswith("/api/"):
            response: Response = JSONResponse({"error": refusal.message}, refusal.status)
        else:
            response = pages.error(request, refusal.status, refusal.message)
        if refusal.retry_after is not None:
            response.headers["Retry-After"] = str(refusal.retry_after)
        if refusal.status == 408:
            response.headers["Connection"] = "close"
        return response

    return Starlette(
        routes=[*Api(arcade).routes, *pages.routes, files],
        exception_handlers=dict.fromkeys([Refusal, StorageError, HTTPException], refuse),
    )


def _as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, HTTPException):
        return Refusal(error.status_code, f"{error.detail}.")
    _log.error("%s", error)
    return Refusal(503, "The score tables are out of reach. Try again later.", 30)
