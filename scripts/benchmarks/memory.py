"""How much memory this process has needed."""

import re
import sys
from pathlib import Path


def peak_bytes() -> int | None:
    """The highest resident size so far, where the system tells it."""
    if sys.platform == "linux":  # getrusage would count the parent's peak too
        found = re.search(rb"VmHWM:\s*(\d+) kB", Path("/proc/self/status").read_bytes())
        return int(found[1]) * 1024 if found else None
    if sys.platform == "darwin":
        import resource

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return None
