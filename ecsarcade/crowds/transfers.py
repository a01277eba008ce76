"""`add` to a variable of another entity, such as a foe's health. It is made at the commit."""

from typing import Any

import numpy as np

from ecsarcade.crowds.batch import Batch, Context, Transfer
from ecsarcade.crowds.members import number_column, rows_of_living
from ecsarcade.crowds.values import OneByOne, finite, in_turn, joined, numbers, widened


def log_transfer(context: Context, receivers: Any, name: str, amount: Any) -> None:
    batch, rows = context.batch, rows_of_living(context, receivers)
    index = None if rows is None else number_column(batch, rows, name)
    if rows is None or index is None:
        context.refuse("it changes entities that are gone, or of unlike types")
    amounts = widened(numbers(amount), context.size)
    transfer = Transfer(name, rows, amounts, context.lanes.ranks, batch.origin)
    batch.transfers.setdefault(index, []).append(transfer)


def make_transfers(batch: Batch) -> None:
    """Raises `OneByOne` if a receiver's own turn has used the variable."""
    for index, log in batch.transfers.items():
        rows, ranks = joined([each.rows for each in log]), [each.ranks for each in log]
        amounts = joined([each.amounts for each in log])
        is_receiver = np.zeros(len(batch.columns.ids), bool)
        is_receiver[rows] = True
        used = [own for indices, own in batch.own_reads if index in indices]
        used += [own for key, own in batch.writes if key == index]
        batch.origin = log[0].origin
        if any(is_receiver[own].any() for own in used):
            reason = f"it adds to the {log[0].name} of others, who also use it"
            raise OneByOne(reason, joined(ranks))
        if len(log) > 1:
            order = in_turn(ranks)
            rows, amounts = rows[order], amounts[order]
        column = batch.arrays[index]
        batch.write(index, rows, column[rows])  # so that it can be undone
        np.add.at(column, rows, amounts)
        finite(column[rows])
        batch.writes += [(each.name, each.rows) for each in log]
