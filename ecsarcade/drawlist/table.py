"""A table of numbers that grows by a row at a time, and is read by the column."""

from collections.abc import Sequence

import numpy as np

from ecsarcade.core.columns import Floats


class Table:
    def __init__(self, columns: int) -> None:
        self.count = 0
        #: `data[column][row]`. It has spare rows, and is replaced when those run out.
        self.data: Floats = np.zeros((columns, 32))

    def add(self, row: Sequence[float]) -> int:
        """Returns the number of the row."""
        if self.count == self.data.shape[1]:
            self.data = np.concatenate([self.data, np.zeros_like(self.data)], axis=1)
        self.data[:, self.count] = row
        self.count += 1
        return self.count - 1
