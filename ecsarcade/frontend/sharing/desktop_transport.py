"""Requests on the desktop: each on a daemon thread, for which no frame waits, nor quitting."""

import threading
import time
from concurrent.futures import Future

from ecsarcade.frontend.sharing.transport import MOST_ANSWER_BYTES, Answer, Pending, Question


def send(question: Question) -> Pending:
    future: Future[Answer] = Future()
    threading.Thread(target=lambda: future.set_result(_ask(question)), daemon=True).start()
    return future


def _ask(question: Question) -> Answer:
    import http.client  # slow to import, and most players have no server
    import urllib.request as web

    # With only these handlers, no redirect is followed and no other scheme is opened.
    opener = web.OpenerDirector()
    for handler in (
        web.ProxyHandler(),
        web.HTTPHandler(),
        web.HTTPSHandler(),
        web.UnknownHandler(),
    ):
        opener.add_handler(handler)
    headers = {"User-Agent": "ecsarcade", "Content-Type": "application/octet-stream"}
    deadline, body = time.monotonic() + question.seconds, b""
    try:
        request = web.Request(question.url, question.body, headers)
        with opener.open(request, timeout=question.seconds) as response:
            while piece := response.read1(65536):
                body += piece
                if len(body) > MOST_ANSWER_BYTES or time.monotonic() > deadline:
                    return Answer()
            return Answer(response.status, body, response.headers.get("Retry-After", ""))
    except (OSError, ValueError, http.client.HTTPException):
        return Answer()
