"""Fetches the shared tables and empties the outbox, a step in each frame."""

import base64
import random
import time
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field
from secrets import token_hex
from typing import Protocol
from urllib.parse import quote, urlencode

from ecsarcade.frontend.sharing import answers, desktop_transport
from ecsarcade.frontend.sharing.answers import Entry, Listing
from ecsarcade.frontend.sharing.transport import Answer, Pending, Question, Transport
from ecsarcade.simulation.replay import Origin, Replay
from ecsarcade.simulation.replay_format import Encoder
from ecsarcade.storage import UserData
from ecsarcade.storage.outbox import Upload

LISTING_SECONDS, UPLOAD_SECONDS = 10.0, 360.0  # the server plays a whole run before it answers
FIRST_WAIT, LONGEST_WAIT = 2.0, 120.0
_CLAIM_SECONDS = 20.0  # if a longer upload is sent twice, the server enters it once

#: Yields each of its questions, and is sent the answer.
Errand = Generator[Question, Answer, None]


class Tell(Protocol):
    def __call__(self, text: str, *, is_trouble: bool = False) -> None: ...


@dataclass
class Board:
    """What is known of one game on one server."""

    url: str
    listing: Listing | None = None
    is_away: bool = False
    #: Why the server has no tables for this game, once it has said so.
    refusal: str = ""
    #: The ids of the entries that the latest upload made.
    new_ids: set[str] = field(default_factory=set)
    asked_at: float = 0.0
    quiet_until: float = 0.0
    #: Questions are counted, since a slow answer may come after a later one.
    asked: int = 0
    answered: int = 0


class Sharing:
    """With no `server`, it asks nothing of the network. No call waits for an answer."""

    def __init__(self, data: UserData, tell: Tell) -> None:
        self.clock: Callable[[], float] = time.time
        self._data, self._tell = data, tell
        self._transport: Transport = desktop_transport.send
        self._fixed_server: str | None = None
        self._boards: dict[str, Board] = {}
        #: Each errand under way, with its request and the time at which that is given up.
        self._errands: dict[Errand, tuple[Pending, float]] = {}
        self._delivery: Errand | None = None
        self._wait = self._next_try = 0.0
        #: The ids of this sitting's uploads of which the player has heard nothing yet.
        self._untold: set[str] = set()

    def fix_server(self, server: str, transport: Transport) -> None:
        """For a web page, which has its own site's server or none, whatever the settings say."""
        self._fixed_server, self._transport = server, transport

    @property
    def is_fixed(self) -> bool:
        return self._fixed_server is not None

    @property
    def server(self) -> str:
        fixed = self._fixed_server
        return self._data.settings.current.score_server if fixed is None else fixed

    def board(self, game: str) -> Board:
        url = f"{self.server}api/games/{quote(game, safe='', errors='replace')}/scores"
        return self._boards.setdefault(url, Board(url))

    def refresh(self, game: str, *, older_than: float = 0.0) -> None:
        """Ask for a game's tables, unless that was done in the last so many seconds."""
        board, now = self.board(game), self.clock()
        if self.server and abs(now - board.asked_at) >= older_than and now >= board.quiet_until:
            self._advance(self._fetch(board), None)

    def has_waiting(self, game: str) -> bool:
        return any(upload.game == game for upload in self._data.outbox.waiting(self.server))

    def submit(self, game: str, names: Sequence[str], replay: Replay) -> None:
        """Put a run in the outbox, without its content. `names` has one for each seat."""
        origin = replay.origin
        assert isinstance(origin, Origin)
        bare = Encoder().encode(replay.without_content())
        text = base64.b64encode(bare).decode()
        names = [name[: answers.LONGEST_NAME] for name in names]
        upload = Upload(token_hex(8), self.server, game, origin.content_hash, names, text)
        if self._data.outbox.add(upload):
            self._untold.add(upload.id)
            self._wait = self._next_try = 0.0
        else:
            self.tell_unshared("its replay is too large to send.")

    def tell_unshared(self, reason: str) -> None:
        self._tell(f"The score is not shared: {reason}", is_trouble=True)

    def update(self) -> None:
        """Call it once a frame."""
        now = self.clock()
        for errand, (pending, deadline) in list(self._errands.items()):
            if pending.done() or now > deadline:
                self._advance(errand, pending.result() if pending.done() else Answer())
        is_waiting = now < self._next_try <= now + 2 * LONGEST_WAIT
        if self.server and self._delivery not in self._errands and not is_waiting:
            self._next_try = now + 1
            if upload := self._data.outbox.next_due(self.server, now):
                self._delivery = self._deliver(upload)
                self._advance(self._delivery, None)

    def close(self) -> None:
        if self._untold:
            self._tell("The score will be sent when you next play.", is_trouble=True)

    def _advance(self, errand: Errand, answer: Answer | None) -> None:
        try:
            question = next(errand) if answer is None else errand.send(answer)
        except StopIteration:
            self._errands.pop(errand, None)
        else:
            self._errands[errand] = self._transport(question), self.clock() + question.seconds

    def _fetch(self, board: Board) -> Errand:
        number = board.asked = board.asked + 1
        board.asked_at = self.clock()
        answer = yield Question(board.url, LISTING_SECONDS)
        if number < board.answered:
            return
        board.answered, was_away = number, board.is_away
        listing = answers.listing_in(answer)
        board.refusal = answers.reason_in(answer) if answer.status == 404 else ""
        board.is_away = not (listing or board.refusal)
        if board.is_away:
            board.quiet_until = self.clock() + answers.wait_in(answer, self.clock())
        else:
            board.listing = listing
            if was_away:
                self._next_try = 0.0

    def _deliver(self, upload: Upload) -> Errand:
        """The tables come first, so that a run goes only where it can be ranked."""
        board, outbox = self.board(upload.game), self._data.outbox
        if self.clock() >= board.quiet_until:
            yield from self._fetch(board)
        if upload.server != self.server:
            return
        if board.is_away:
            self._back_off("The score server is away.")
        elif board.listing is None or board.listing.content_hash != upload.content_hash:
            self._settle(upload)
            self.tell_unshared(board.refusal or other_version(upload.game))
        elif outbox.claim(upload, self.clock(), _CLAIM_SECONDS):
            yield from self._post(upload, board)

    def _post(self, upload: Upload, board: Board) -> Errand:
        names = urlencode([("name", name) for name in upload.names], errors="replace")
        body = base64.b64decode(upload.replay)
        answer = yield Question(f"{board.url}?{names}", UPLOAD_SECONDS, body)
        entries, reason = answers.entries_in(answer), answers.reason_in(answer)
        if entries is None and (answer.status in (408, 429) or not 400 <= answer.status < 500):
            now = self.clock()
            self._data.outbox.postpone(upload, now + answers.wait_in(answer, now))
            self._back_off(f"The score server is {'busy' if answer.status else 'away'}.")
            return
        self._settle(upload)
        if entries is not None:
            board.new_ids = {entry.id for entry in entries}
            self._tell(_places(entries, upload.game))
        elif answer.status == 409:
            self._tell("That run is already in the shared table.")
        else:
            self.tell_unshared(reason or f"the server refused it (HTTP {answer.status}).")
        if upload.server == self.server:
            yield from self._fetch(board)

    def _settle(self, upload: Upload) -> None:
        self._data.outbox.remove(upload)
        self._untold.discard(upload.id)
        self._wait = self._next_try = 0.0

    def _back_off(self, cause: str) -> None:
        self._wait = min(2 * self._wait or FIRST_WAIT, LONGEST_WAIT)
        # Or all who lost one server would come back to it at the same moment.
        self._next_try = self.clock() + self._wait * random.uniform(1.0, 1.25)
        if self._untold:
            self._untold.clear()
            self._tell(f"{cause} The score will be sent later.")


def other_version(game: str) -> str:
    return f"the server has another version of {game}, or other mods."


def _places(entries: list[Entry], game: str) -> str:
    places = " and ".join(f"{each.name} is number {each.rank}" for each in entries if each.rank)
    return f"{places or 'The score is'} in the shared table of {game}."
