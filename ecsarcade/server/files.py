"""Serves files from memory, each compressed once."""

import gzip
import hashlib
import mimetypes
import re
from collections.abc import AsyncIterator, Mapping
from pathlib import Path
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response, StreamingResponse

from ecsarcade.server.limits import Refusal

#: Python's own table: the system's may call a script plain text, which browsers then refuse.
_TYPES = mimetypes.MimeTypes().types_map[True] | {
    ".wasm": "application/wasm",
    ".webp": "image/webp",
}
_HASHED_NAME = re.compile(r"-[0-9a-f]{8,}[./]")
_PIECE = 65_536


class _File(NamedTuple):
    content: bytes
    compressed: bytes | None
    tag: str


def read_site(folder: Path) -> dict[str, bytes]:
    files = filter(Path.is_file, folder.rglob("*"))
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


class Files:
    """They are by their paths from the site's top."""

    def __init__(self, contents: Mapping[str, bytes]) -> None:
        self._files = {path: _prepared(content) for path, content in contents.items()}

    async def respond(self, request: Request) -> Response:
        path = request.path_params["path"]
        if not path or path.endswith("/"):
            path += "index.html"
        if (file := self._files.get(path)) is None:
            if f"{path}/index.html" in self._files:
                return RedirectResponse(f"./{Path(path).name}/")
            raise Refusal(404, "There is no such page.")
        is_lasting = _HASHED_NAME.search(path) and not path.endswith(".html")
        headers = {
            "Cache-Control": "max-age=31536000, immutable" if is_lasting else "no-cache",
            "ETag": f"W/{file.tag}",
            "Vary": "Accept-Encoding",
        }
        if file.tag in request.headers.get("If-None-Match", ""):
            return Response(None, 304, headers)
        media_type = _TYPES.get(Path(path).suffix, "application/octet-stream")
        if file.compressed and "gzip" in request.headers.get("Accept-Encoding", ""):
            return in_pieces(file.compressed, media_type, headers | {"Content-Encoding": "gzip"})
        return in_pieces(file.content, media_type, headers)


def in_pieces(content: bytes, media_type: str, headers: dict[str, str]) -> Response:
    """So that a slow reader holds a piece in memory, and not a copy of the whole."""

    async def pieces() -> AsyncIterator[bytes]:
        for start in range(0, len(content), _PIECE):
            yield content[start : start + _PIECE]

    headers = headers | {"Content-Length": str(len(content))}
    return StreamingResponse(pieces(), 200, headers, media_type)


def _prepared(content: bytes) -> _File:
    compressed, tag = gzip.compress(content, 6), f'"{hashlib.sha256(content).hexdigest()[:16]}"'
    return _File(content, compressed if len(compressed) < 0.95 * len(content) else None, tag)
