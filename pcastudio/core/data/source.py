"""What a model keeps of its training table, so that it can read every test row as it read those."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from pcastudio.core.data import gaps, notices
from pcastudio.core.data.dataset import Dataset
from pcastudio.core.data.gaps import LowValues
from pcastudio.core.messages import About, listing
from pcastudio.core.numerics.arrays import Floats, Ints, among, freeze, pick, require_shape


def training_rows(table: Dataset, excluded: frozenset[int]) -> Dataset:
    """Without the excluded samples, which then have no say in what stands for a cell below the detection limit."""
    if excluded:
        table = table.take(np.flatnonzero(~among(table.ids, excluded)))
    return gaps.fill_gaps(table) if gaps.variables_below_limit(table) else table


@dataclass(frozen=True, eq=False, kw_only=True)
class Source:
    name: str
    width: int  # its variables, those left out of the model included
    has_header: bool
    information: tuple[str, ...]  # the headers of its columns that were not variables
    choices: dict[str, Any]  # import choices that carry over to test files, assumed answers included
    low: Floats  # of each variable in use
    high: Floats
    low_values: LowValues
    notices: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()
    units: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        require_shape(self.low.shape, high=self.high, low_values=self.low_values.substitutes)
        freeze(self)

    @staticmethod
    def of(table: Dataset, excluded: frozenset[int], columns: Ints, low: Floats, high: Floats) -> "Source":
        """`columns` are those of the table that the model uses, and `low` and `high` their ranges."""
        choices = gaps.choices_made(table)
        if table.block and not table.axis:
            choices["block"] = table.block  # such as peak areas, which were read unasked
        if table.axis and not len(table.text_cells):
            # Spectra have no cells below a limit, and are too large to be gone through for nothing.
            low_values = LowValues.from_ranges(low, high)
        else:
            rows = training_rows(table, excluded)
            low_values = LowValues.learn(rows, choices).take(columns)
            low_values = replace(low_values, span=gaps.span_of_non_detects(rows, columns, low))
        return Source(
            name=table.name,
            width=len(table.variables),
            has_header=table.has_header,
            information=(*table.labels, *table.numbers),
            choices=choices,
            low=low,
            high=high,
            low_values=low_values,
            notices=table.notices,
            sheets=table.sheets,
            units=table.units,
        )

    def filled(self, test: Dataset, variables: Ints | None = None) -> Dataset:
        """A test table's cells as this model reads them.

        Its columns are the model's variables, or else `variables` gives the one that each column counts as. A choice
        that the user made for the test table holds only where the model has none.
        """
        own = {key: choice for key, choice in test.choices.items() if key in gaps.CELL_CHOICES}
        choices = own | self.choices
        overruled = [key for key in own if key != "missing_code" and own[key] != choices[key]]
        if overruled:
            test = replace(test, notices=(*test.notices, notices.OVERRULED(choices=listing(overruled))))
        choices["missing_code"] = gaps.codes_text(self._codes(test))
        if variables is None:
            variables = np.arange(len(self.low))
        test = replace(test, choices=own | self.choices, questions=())
        return self._with_unseen_values_low(gaps.filled(test, choices, self.low_values.take(variables)), variables)

    def deciding_facts(self) -> dict[str, Any]:
        """All that can change a test result, for the model's fingerprint."""
        return {
            "choices": self.choices,
            "lowest": float(self.low.min()),
            "substitutes": self.low_values.substitutes,
            "undetected": self.low_values.undetected,
            "unseen below": self.low_values.unseen_below,
            "span of non-detects": self.low_values.span,
        }

    def _with_unseen_values_low(self, test: Dataset, variables: Ints) -> Dataset:
        """Where training had nothing but <0.01, a measured 0 or 0.008 says the same.

        So, in any variable, does a number under all that stood for the training cells below the limit.
        """
        limits = np.where(self.low == self.high, self.low_values.unseen_below, 0.0)
        if self.low_values.span is not None:
            limits = np.maximum(limits, np.minimum(self.low_values.span[0], self.low))
        limits = limits[variables]
        columns = np.flatnonzero(limits > 0)
        if not len(columns):
            return test
        values = test.values.copy()
        part = values[:, columns]
        low = self.low[variables[columns]]
        moved = (np.abs(part) < limits[columns]) & (part != low)
        if not moved.any():
            return test
        values[:, columns] = np.where(moved, low, part)
        names = pick(test.variables, columns[moved.any(axis=0)])
        notice = notices.NUMBERS_SET_LOW(About(variables=names), count=int(moved.sum()), variables=listing(names))
        return replace(test, values=values, notices=(*test.notices, notice))

    def _codes(self, test: Dataset) -> list[float]:
        """The model's, those that the user gave for this file, and the usual ones that lie below all training data."""
        given = [choices["missing_code"] for choices in (self.choices, test.choices) if "missing_code" in choices]
        codes = [code for choice in given for code in gaps.missing_codes(choice)]
        if given[:1] == [gaps.NO_CODE]:
            return codes
        # Most tables hold none of them, and need then not be copied.
        if len(test.text_cells) or np.fmin.reduce(test.values, axis=None, initial=0.0) <= max(gaps.USUAL_CODES):
            codes += [code for code in gaps.USUAL_CODES if code < self.low.min()]
        return codes
