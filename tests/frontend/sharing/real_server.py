"""`ecsarcade serve` in a process of its own."""

import re
import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def serving(*words):
    """Gives its address. The scores are kept in the data folder."""
    command = [sys.executable, "-m", "ecsarcade", "serve", "--port", "0", *map(str, words)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            line = next(line for line in process.stdout if line.startswith("Serving"))
            yield re.search(r"http://\S+", line)[0]
        finally:
            process.terminate()
