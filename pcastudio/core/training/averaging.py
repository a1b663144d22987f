"""Replacing each sample's replicates by their mean."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

import numpy as np

from pcastudio.core.data.dataset import NO_TEXT_CELLS, Dataset
from pcastudio.core.errors import Error
from pcastudio.core.messages import About, Message, Notice, listing
from pcastudio.core.numerics.arrays import Floats, Ints, pick
from pcastudio.core.training import notices, replicates
from pcastudio.core.training.replicates import Replicates, Replication, Sign


def averaged(data: Dataset, found: Replicates) -> Dataset:
    """A row per sample, with the identity and the labels of its first row. Each mean is of the cells with a value."""
    if found.taken.sign is Sign.NONE:
        return data
    groups = found.groups
    first_rows = np.unique(groups, return_index=True)[1]
    names = _sample_names(data, found.taken)
    is_mean = np.bincount(groups)[groups] > 1
    return replace(
        data.take(first_rows),
        values=group_means(data.values, groups),
        samples=tuple(names[row] if is_mean[row] else data.samples[row] for row in first_rows.tolist()),
        numbers={name: group_means(column[:, None], groups)[:, 0] for name, column in data.numbers.items()},
        text_cells=NO_TEXT_CELLS,
        own_points=(),
        edits=(),
    )


def averaged_as_in_training(data: Dataset, training: Replication) -> Dataset:
    """A test table, averaged by the sign that the training table had. Its values play no part in the grouping.

    What was done is added to its notices.
    """
    said: list[Notice] = []
    if _lacks_column(data, training):
        said.append(notices.NO_REPLICATE_COLUMN(column=training.column))
    found = grouped_as_in_training(data, training)
    _refuse_mixed_classes(data, found.groups)
    means = averaged(data, found)
    if len(means) < len(data):
        said.append(notices.AVERAGED(names=listing(found.taken.example), rows=len(data), samples=len(means)))
    usual = round(training.rows / training.samples)
    if len(fewer := np.flatnonzero(np.bincount(found.groups) < usual)):
        about = About(samples=tuple(means.ids[fewer].tolist()))
        said.append(notices.FEWER_REPLICATES(about, usual=usual, names=listing(pick(means.samples, fewer))))
    return replace(means, notices=(*data.notices, *said))


def grouped_as_in_training(data: Dataset, training: Replication) -> Replicates:
    sign = Sign.NAME if training.sign is Sign.NONE or _lacks_column(data, training) else training.sign
    return replicates.grouped(data, _keys(data, sign, training), sign, training.column)


def _lacks_column(data: Dataset, training: Replication) -> bool:
    return bool(training.column) and not replicates.has_column(data, training.column)


def _refuse_mixed_classes(data: Dataset, groups: Ints) -> None:
    """Known classes may change no result, but they can show that the names do not tell the samples apart."""
    first_of: dict[int, int] = {}
    classes = data.earliest_classes  # as the file has them, though the model may have merged some
    for row, label in enumerate(classes):
        if label and classes[first := first_of.setdefault(int(groups[row]), row)] != label:
            raise Error(
                Message(
                    "{first} and {second} would be averaged as replicates, but their classes differ. Give each "
                    "sample a name of its own.",
                    first=data.samples[first],
                    second=data.samples[row],
                )
            )


def _keys(data: Dataset, sign: Sign, training: Replication) -> Sequence[Hashable]:
    if sign is Sign.COLUMN:
        return replicates.entries(data, training.column)
    if sign is Sign.COUNTER:
        return replicates.runs(replicates.entries(data, training.column))
    if sign is Sign.NAME:
        return data.samples
    stems = replicates.stems(data.samples)
    if not any(replicates.has_number(replicates.stem(name)) for name in training.example):
        return stems
    # Where training had S1-1 and S1-2, the names Unknown-1 and Unknown-2 number samples, not replicates.
    return [stem if replicates.has_number(stem) else name for name, stem in zip(data.samples, stems, strict=True)]


def _sample_names(data: Dataset, taken: Replication) -> Sequence[str]:
    if taken.sign is Sign.STEM:
        return replicates.stems(data.samples)
    if taken.sign is Sign.COLUMN and taken.column in data.labels:
        return data.labels[taken.column]
    return data.samples


def group_means(values: Floats, groups: Ints) -> Floats:
    """A row per group, of the cells that have a value. Groups are numbered in order of appearance."""
    if groups.max() + 1 == len(groups):
        return values
    order = np.argsort(groups, kind="stable")
    starts = np.flatnonzero(np.diff(groups[order], prepend=-1))
    observed = ~np.isnan(values[order])
    sums = np.add.reduceat(np.where(observed, values[order], 0.0), starts)
    counts = np.add.reduceat(observed, starts, dtype=np.int64)
    return sums / np.where(counts, counts, np.nan)
