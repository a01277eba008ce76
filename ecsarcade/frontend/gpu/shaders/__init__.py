"""The programs that run on the GPU."""

from importlib.resources import files
from typing import Any

import moderngl

TABLE_WIDTH = 1024  # texels in a row of a table that a shader reads


def program_of(context: moderngl.Context, vertex: str, fragment: str) -> Any:
    """From two files in this folder."""

    def source(name: str) -> str:
        text = files(__name__).joinpath(name).read_text(encoding="utf-8")
        return text.replace("TABLE_WIDTH", str(TABLE_WIDTH))

    return context.program(vertex_shader=source(vertex), fragment_shader=source(fragment))
