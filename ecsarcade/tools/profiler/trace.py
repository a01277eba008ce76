"""Every span of a run in Chrome's trace format, which Perfetto opens."""

import json
from array import array
from collections.abc import Iterator

from ecsarcade.core.rule import Rule
from ecsarcade.tools.profiler import wording
from ecsarcade.tools.profiler.probe import FRAME, GC, TICK
from ecsarcade.tools.profiler.report import FORMAT, Report
from ecsarcade.tools.profiler.runner import Profile

#: About 120 MB of JSON. Later frames are left out.
MOST_SPANS = 1_000_000
_THREAD = {"pid": 1, "tid": 1}


class Trace:
    """Give `add` to the runner as its listener of spans."""

    def __init__(self) -> None:
        self._subjects: list[str | Rule] = []
        self._times = array("d")
        self.is_cut_short = False

    def add(self, subject: str | Rule, began: float, ended: float) -> None:
        if len(self._subjects) < MOST_SPANS:
            self._subjects.append(subject)
            self._times.append(began)
            self._times.append(ended)
        else:
            self.is_cut_short = True

    def text(self, profile: Profile) -> str:
        events = ",\n".join(json.dumps(e, separators=(",", ":")) for e in self._events(profile))
        about = json.dumps({"format": FORMAT, "run": wording.headline(profile.report)})
        return f'{{"displayTimeUnit":"ms","otherData":{about},"traceEvents":[\n{events}\n]}}\n'

    def _events(self, profile: Profile) -> Iterator[Report]:
        for name, value in (("process_name", profile.report["title"]), ("thread_name", "frames")):
            yield {"name": name, "ph": "M", "ts": 0, **_THREAD, "args": {"name": value}}
        labels = {subject: _label(subject) for subject in set(self._subjects)}
        origin, recording = min(self._times, default=0.0), profile.recording
        # Whole nanoseconds, so that rounding cannot push a span out of the one around it.
        times = [round((seconds - origin) * 1e9) for seconds in self._times]
        frames = zip(recording.ticks, recording.entities, strict=True)
        spans = zip(times[::2], times[1::2], self._subjects, strict=True)
        for began, ended, subject in sorted(spans, key=lambda span: (span[0], -span[1])):
            timing = {"ts": began / 1000, **_THREAD}
            event = {**labels[subject], "ph": "X", "dur": (ended - began) / 1000, **timing}
            if subject == FRAME:
                tick, entities = next(frames)
                event["args"] = {"tick": tick}
                yield {"name": "entities", "ph": "C", **timing, "args": {"live": entities}}
            yield event


def _label(subject: str | Rule) -> Report:
    if isinstance(subject, str):
        return {"name": subject, "cat": subject if subject in (FRAME, TICK, GC) else "system"}
    return {"name": f"{wording.where(subject.place._asdict())} on {subject.on}", "cat": "rule"}
