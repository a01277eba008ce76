"""Tells whether some columns have changed, sooner than any NumPy call could."""

from ecsarcade.core.columns import Cells, Columns


class ColumnWatch:
    def __init__(self, columns: Columns, *indices: int, rows: slice = slice(None)) -> None:
        self._columns, self._indices, self._rows = columns, indices, rows
        self._data: object = None
        self._copies: list[tuple[bytes, Cells]] = []

    def has_changed(self) -> bool:
        """Since it was last asked."""
        columns = self._columns
        if columns.data is self._data:
            for copy, view in self._copies:
                if not copy.startswith(view):  # which compares with no further copy
                    break
            else:
                return False
        views = [columns.cells[index][self._rows] for index in self._indices]
        self._data, self._copies = columns.data, [(view.tobytes(), view) for view in views]
        return True
