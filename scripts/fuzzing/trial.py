"""Runs cases, counts how they end, and keeps the input of each new finding."""

import _thread
import random
import shutil
import signal
import threading
import time
import traceback
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from ecsarcade import ContentError

MOST_SECONDS = 10.0  # of processor time, so that a busy machine makes no finding
Result = TypeVar("Result")


class Hang(Exception):
    pass


class Trial:
    def __init__(self, reader: str, folder: Path) -> None:
        self.reader, self.folder, self.case = reader, folder, folder / "case"
        self.outcomes: Counter[str] = Counter()
        self.findings: dict[str, str] = {}
        self.refusal: ContentError | None = None
        self.seed, self.rounds, self.dice = 0, 0, random.Random()

    def begin(self, seed: int) -> None:
        self.seed, self.rounds = seed, self.rounds + 1
        self.dice.seed(f"{self.reader} {seed}")
        shutil.rmtree(self.case, ignore_errors=True)
        self.case.mkdir(parents=True)

    def write(self, name: str, content: str | bytes) -> Path:
        data = content.encode(errors="replace") if isinstance(content, str) else content
        (self.case / name).write_bytes(data)
        return self.case / name

    def attempt(self, act: Callable[[], Result], what: str) -> Result | None:
        """The result of `act`, or None if it failed. `what` is a verb, then any details."""
        verb, self.refusal = what.split()[0], None
        self.write("doing.log", f"--seed {self.seed}: {what}")
        try:
            with warnings.catch_warnings(action="error"), _watchdog():
                result = act()
        except ContentError as error:
            self.outcomes[f"{verb} refused"] += 1
            self.refusal = error
        except Exception as error:
            self.outcomes[f"{verb} FAILED"] += 1
            self._note(error, what)
        else:
            self.outcomes[f"{verb} ok"] += 1
            return result
        return None

    def _note(self, error: Exception, what: str) -> None:
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if "ecsarcade" in Path(frame.filename).parts[-4:-1]]
        last = (own or frames)[-1]
        spot = f"{type(error).__name__} at {Path(last.filename).name}:{last.lineno}"
        if spot not in self.findings:
            kept = self.folder / f"{self.seed}-{len(self.findings)}"
            shutil.copytree(self.case, kept, dirs_exist_ok=True)
            report = "".join(traceback.format_exception(error))
            (kept / "traceback.log").write_text(report, "utf-8", "replace")
            self.findings[spot] = f"{spot}: {str(error)[:150]!a} ({what}; see {kept})"
            print(f"  {self.findings[spot]}", flush=True)

    def summary(self) -> str:
        counts = ", ".join(f"{n:,} {outcome}" for outcome, n in sorted(self.outcomes.items()))
        return f"{self.reader}: {self.rounds:,} rounds; {counts}; {len(self.findings)} findings"


@contextmanager
def _watchdog() -> Iterator[None]:
    done, fired, end = threading.Event(), threading.Event(), time.process_time() + MOST_SECONDS

    def watch() -> None:
        while not done.wait(0.2):
            if time.process_time() > end:
                fired.set()
                _thread.interrupt_main()
                return

    # A background job starts with this signal ignored, and could then not be interrupted.
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    except KeyboardInterrupt as stop:
        if not fired.is_set():
            raise
        raise Hang(f"over {MOST_SECONDS:g} s").with_traceback(stop.__traceback__) from None
    finally:
        done.set()
        signal.signal(signal.SIGINT, earlier)
