"""The compiler that every rule gets. It hands loops over a crowd to `crowds`."""

from ecsarcade.compiler import Compiler
from ecsarcade.crowds.loops import crowd_loop

COMPILER = Compiler(crowd_loop)
