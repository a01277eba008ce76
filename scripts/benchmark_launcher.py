"""Times `ecsarcade` from the start of its process to the launcher's first frame."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time

TARGET_SECONDS = 1.5
#: The real command, made to say when a frame has been shown and then to stop.
_PROGRAM = """
import os
from ecsarcade.cli import main
from ecsarcade.frontend.shell.display import Display

def show_and_stop(display, show=Display.show, **options):
    show(display, **options)
    print("first frame", flush=True)
    os._exit(0)

Display.show = show_and_stop
main([])
"""


def seconds_to_first_frame(headless: bool) -> float:
    with tempfile.TemporaryDirectory() as home:
        drivers = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"} if headless else {}
        environment = os.environ | drivers | {"ECSARCADE_HOME": home}
        began = time.perf_counter()
        with subprocess.Popen(
            [sys.executable, "-c", _PROGRAM], env=environment, stdout=subprocess.PIPE, text=True
        ) as process:
            if "first frame\n" in (process.stdout or ()):
                return time.perf_counter() - began
    sys.exit("the launcher showed no frame; with no display, add --headless")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--headless", action="store_true", help="Use SDL's dummy drivers.")
    arguments = parser.parse_args()
    times = [seconds_to_first_frame(arguments.headless) for _ in range(arguments.runs)]
    median = statistics.median(times)
    print(f"first frame: median {median:.2f} s, from {min(times):.2f} to {max(times):.2f}")
    return 0 if median < TARGET_SECONDS else 1


if __name__ == "__main__":
    sys.exit(main())
