"""Tells whether some columns have changed, sooner than any NumPy call could."""

from ecsarcade.core.columns import Columns


class ColumnWatch:
    def __init__(self, columns: Columns, *indices: int, rows: slice = slice(None)) -> None:
        self._cells, self._rows = columns.cells, rows
        self._copies = [(index, b"") for index in indices]

    def has_changed(self) -> bool:
        """Since it was last asked."""
        cells, rows = self._cells, self._rows
        for index, copy in self._copies:
            if not copy.startswith(cells[index][rows]):  # which compares with no further copy
                self._copies = [(each, cells[each][rows].tobytes()) for each, _ in self._copies]
                return True
        return False
