"""Requests in a web page, by the browser's `fetch`."""

import asyncio

from js import AbortSignal  # type: ignore[import-not-found, unused-ignore]
from pyodide.ffi import JsException, to_js  # type: ignore[import-not-found, unused-ignore]
from pyodide.http import pyfetch  # type: ignore[import-not-found, unused-ignore]

from ecsarcade.frontend.sharing.transport import MOST_ANSWER_BYTES, Answer, Pending, Question


def fetch(question: Question) -> Pending:
    return asyncio.ensure_future(_ask(question))


async def _ask(question: Question) -> Answer:
    upload = {} if question.body is None else {"method": "POST", "body": to_js(question.body)}
    signal = AbortSignal.timeout(int(question.seconds * 1000))
    try:
        response = await pyfetch(
            question.url, signal=signal, redirect="error", cache="no-store", **upload
        )
        body = await response.bytes()
    except (OSError, JsException):
        return Answer()
    if len(body) > MOST_ANSWER_BYTES:
        return Answer()
    return Answer(response.status, body, response.headers.get("retry-after", ""))
