"""PyYAML's parser: libyaml where PyYAML was built with it, or else its own in Python."""

import re
from typing import Any

import yaml

_AFTER_INDENTATION = re.compile(r"\S.*")


class PythonParser(yaml.SafeLoader):
    """Like libyaml and the standard, it takes `{text: Ready?}`, and a tab between two words."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        # The scanner decides by `peek`, and takes its values from the true text.
        self._spaced = _AFTER_INDENTATION.sub(lambda rest: rest[0].replace("\t", " "), self.buffer)
        self._is_in_word = False

    def peek(self, index: int = 0) -> str:
        character: str = self._spaced[self.pointer + index]
        if character == "\t" and self.flow_level:
            return " "
        return "x" if character == "?" and self._is_in_word else character

    def scan_plain(self) -> Any:
        self._is_in_word = True
        word = super().scan_plain()
        self._is_in_word = False
        return word


Parser = getattr(yaml, "CSafeLoader", PythonParser)
