"""The address of a score server, as a player types or pastes it."""

import re
from urllib.parse import quote, urlsplit

LONGEST = 200
_EXAMPLE = "as in http://localhost:8000"


def server_address(text: str) -> str:
    """Its one spelling, which ends in a slash; "" for none. Raises `ValueError` with the cause."""
    text = text.strip()
    if not text:
        return ""
    if len(text) > LONGEST:
        raise ValueError(f"an address has at most {LONGEST} characters")
    if " " in text or not text.isprintable():
        raise ValueError("an address has no spaces or hidden characters")
    if not text.lower().startswith(("http://", "https://")):
        raise ValueError(f"an address starts with http:// or https://, {_EXAMPLE}")
    if "?" in text or "#" in text:
        raise ValueError("give the address of the server's front page, with no ? or # part")
    try:
        parts = urlsplit(text)
        host = parts.netloc.lower().encode("idna").decode()
        is_host = parts.port != 0 and re.fullmatch(r"([\w.-]+|\[[\da-f:.]+\])(:\d+)?", host)
    except ValueError:
        is_host = False
    if not is_host:
        raise ValueError(f"after // come only a host and a port up to 65535, {_EXAMPLE}")
    path = quote(parts.path.removesuffix("/index.html").rstrip("/"), safe="/%")
    return f"{parts.scheme}://{host}{path}/"
