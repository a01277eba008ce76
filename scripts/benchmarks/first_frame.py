"""The time from starting `ecsarcade`, with no arguments, until its window shows a frame."""

import json
import subprocess
import sys
import time

_COMMAND = """
import os
from ecsarcade import cli
from ecsarcade.frontend.shell import sdl_display as display

def show_and_leave(self, show=display.Display.show, **options):
    show(self, **options)
    print("shown on", display.pygame.display.get_driver(), flush=True)
    os._exit(0)

display.Display.show = show_and_leave
cli.main([])
"""


def main() -> None:
    began = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", _COMMAND], stdout=subprocess.PIPE) as child:
        for line in child.stdout or ():
            if line.startswith(b"shown on"):
                seconds = time.perf_counter() - began
                print(json.dumps({"seconds": seconds, "driver": line.split()[-1].decode()}))
                return
    sys.exit("the command ended with no frame shown")


if __name__ == "__main__":
    main()
