"""Tells whether some columns of a small table have changed, sooner than any NumPy call could."""

from ecsarcade.core.columns import Columns


class ColumnWatch:
    def __init__(self, columns: Columns, *indices: int) -> None:
        self._cells = columns.cells
        self._copies = [(index, b"") for index in indices]

    def has_changed(self) -> bool:
        """Since it was last asked."""
        cells = self._cells
        for index, copy in self._copies:
            if not copy.startswith(cells[index]):  # which compares with no further copy
                self._copies = [(each, cells[each].tobytes()) for each, _ in self._copies]
                return True
        return False
