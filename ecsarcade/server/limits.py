"""What the server allows, and how it says no."""

from dataclasses import dataclass

from ecsarcade.core.clock import TICKS_PER_SECOND


@dataclass(frozen=True)
class Limits:
    """docs/server.md states each."""

    upload_bytes: int = 4_000_000
    unpacked_bytes: int = 24_000_000
    variable_bytes: int = 64_000
    ticks: int = 2 * 60 * 60 * TICKS_PER_SECOND
    upload_seconds: float = 30
    waiting_seconds: float = 90
    #: A proof's time is the processor's, so that a busy machine refuses no honest run for good.
    proof_cpu_seconds: float = 120
    proof_clock_seconds: float = 180
    proof_bytes: int = 1_000_000_000
    workers: int = 4
    #: Uploads that are arriving, waiting or being proved.
    places: int = 64
    places_for_one_address: int = 8
    uploads_a_minute: int = 30
    #: Each new run is compared with all those of its seed.
    runs_of_one_seed: int = 1_000


class Refusal(Exception):
    """An HTTP status and a sentence for the player. With `retry_after`, it is not final."""

    def __init__(self, status: int, message: str, retry_after: int | None = None) -> None:
        super().__init__(status, message, retry_after)
        self.status, self.message, self.retry_after = status, message, retry_after
