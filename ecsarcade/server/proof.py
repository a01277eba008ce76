"""Plays an upload with the server's own game. It runs in a worker process.

Of the upload, only the seed, the start and the input are used. Its content is never loaded.
"""

import gzip
import io
import json
import zlib
from contextlib import suppress
from typing import NamedTuple

from ecsarcade.core.clock import TICKS_PER_SECOND
from ecsarcade.core.controls import seated
from ecsarcade.core.game import Game
from ecsarcade.loading.bundle import Bundle
from ecsarcade.schema.errors import ContentError
from ecsarcade.screens.requests import Request, request_in
from ecsarcade.server.limits import Limits, Refusal
from ecsarcade.server.names import printable
from ecsarcade.server.repeats import Fingerprint, Tracker
from ecsarcade.simulation import Simulation, scoring
from ecsarcade.simulation.replay import Origin, Recorder, Replay
from ecsarcade.simulation.replay_format import Encoder, decode
from ecsarcade.storage.replay_origin import game_label

_LABEL_LENGTH = 100
_ENDINGS = [Request("screen", "title"), *(Request("go", to) for to in ("quit", "restart", "leave"))]


class Proof(NamedTuple):
    table: str
    scores: list[scoring.SeatScore]
    fingerprint: Fingerprint
    #: Recorded by the server as it played. It carries no content.
    replay: bytes


def prove(game: Game, content_hash: str, upload: bytes, limits: Limits) -> Proof:
    """Raises `Refusal`."""
    replay = _decoded(upload, limits)
    origin = replay.origin
    if not isinstance(origin, Origin) or origin.revision != game.revision:
        raise Refusal(422, "This run is from another version of ecsarcade than the server's.")
    if origin.content_hash != content_hash:
        raise Refusal(422, f"This run is from another version of {game.name} than the server's.")
    level = game.levels.get(origin.level)
    if level is None or origin.content.level is not None:
        raise _not_ranked("its level is from outside the game")
    if reason := scoring.why_not_ranked(game, replay.seed, level, replay.vars):
        raise _not_ranked(reason)
    if not set(replay.inputs.controls) <= set(map(seated, game.vocabulary.names["control"])):
        raise Refusal(422, f"This replay holds a control that {game.name} does not have.")
    try:
        with Simulation(game, replay.seed, level, replay.vars) as sim:
            own = Origin(game_label(game), level.name, content_hash, game.revision, Bundle())
            return _play(Recorder(sim, own), replay)
    except ContentError as error:
        raise _not_ranked(f"it stops at a mistake: {error.problems[0].message}") from None


def _decoded(upload: bytes, limits: Limits) -> Replay:
    if _unpacks_past(upload, limits.unpacked_bytes):
        raise Refusal(413, f"This replay unpacks to more than {limits.unpacked_bytes:,} bytes.")
    try:
        replay = decode(upload, "upload")
    except ContentError as error:
        raise Refusal(400, f"The upload cannot be read: {error.problems[0].message}.") from None
    if replay.ticks > limits.ticks:
        minutes = limits.ticks / TICKS_PER_SECOND / 60
        raise Refusal(413, f"This run is longer than the limit of {minutes:g} minutes.")
    if len(json.dumps(replay.vars)) > limits.variable_bytes:
        raise Refusal(
            413, f"This run starts with over {limits.variable_bytes:,} bytes of variables."
        )
    return replay


def _unpacks_past(upload: bytes, most: int) -> bool:
    with suppress(OSError, EOFError, zlib.error):  # `decode` says what is wrong
        return len(gzip.GzipFile(fileobj=io.BytesIO(upload)).read(most + 1)) > most
    return False


def _play(recorder: Recorder, upload: Replay) -> Proof:
    """Every hash that a recording takes must be in the upload, so a forgery is soon found."""
    world, checks = recorder.sim.world, recorder.replay.checks
    table, tracker, seats = scoring.table_of(world), Tracker(world), 1
    asked_at_start, is_over = request_in(world), False
    for input_ in upload.inputs:
        if is_over:
            raise Refusal(422, f"This replay goes on after its run ends, at tick {world.tick:,}.")
        seats = scoring.seats_playing(world, seats)
        recorder.advance(input_)
        if scoring.has_bodies(world):
            raise _not_ranked(scoring.BODIES_REASON)
        if world.tick in checks and checks[world.tick] != upload.checks.get(world.tick):
            raise _forged(world.tick)
        tracker.note_tick()
        is_over = world.status != "playing" or _ends_run(asked_at_start or request_in(world))
        asked_at_start = None
    if recorder.replay.final_hash != upload.final_hash:
        raise _forged(world.tick)
    scores = scoring.final_scores(world, scoring.seats_playing(world, seats))
    if not scores:
        raise Refusal(422, "This run has no score to enter.")
    scores = [score._replace(detail=_label(score.detail)) for score in scores]
    table = _label(scoring.final_table(world, table))
    return Proof(table, scores, tracker.fingerprint(), Encoder().encode(recorder.replay))


def _ends_run(request: Request | None) -> bool:
    """A window would leave the run here, though a simulation by itself plays on."""
    return request is not None and (request.verb == "play" or request in _ENDINGS)


def _label(text: str) -> str:
    return printable(text)[:_LABEL_LENGTH]


def _not_ranked(reason: str) -> Refusal:
    return Refusal(422, f"This run is not ranked: {printable(reason)}.")


def _forged(tick: int) -> Refusal:
    return Refusal(422, f"This replay does not play as it claims: it differs at tick {tick:,}.")
