"""The numbers of the variables, and the cells among them that are not plain numbers."""

import re

import numpy as np

from pcastudio.core.data import cells, gaps
from pcastudio.core.data.dataset import CellKind
from pcastudio.core.data.roles.inquiry import Inquiry
from pcastudio.core.errors import Answer, Error, Question
from pcastudio.core.messages import Joint, Message, Notice, Series, listing
from pcastudio.core.numerics.arrays import Flags, Floats, Ints
from pcastudio.core.progress import report
from pcastudio.files.tables import notices
from pcastudio.files.tables.grid import CellGrid, block

_CELLS_PER_STEP = 100_000
_LIKELY_CODES = (-99.0, 999.0, 9999.0, 99999.0)  # only where nothing else comes near
_FEWEST_BLANKS = 10
_MANY_BLANKS, _MANY_DASHES = 0.15, 0.05
_FEW_CELLS = 12  # so many are all named


class _OddCells:
    """The cells of the table that are not plain numbers, in reading order."""

    def __init__(self, grid: CellGrid, rows: Ints, columns: Ints, places: Ints) -> None:
        self.grid = grid
        self.samples, self.variables = np.unravel_index(places, (len(rows), len(columns)))
        self.rows, self.columns = rows[self.samples], columns[self.variables]
        self.kinds, self.content = grid.kinds[self.rows, self.columns], grid.content[self.rows, self.columns]

    def in_table(self, which: Flags) -> tuple[Ints, Ints]:
        return self.samples[which], self.variables[which]

    def per_text(self, which: Flags) -> tuple[list[str], Ints]:
        """The distinct texts of these cells, and which each cell has."""
        distinct, inverse = np.unique(self.content[which], return_inverse=True)
        return [self.grid.texts[int(index)] for index in distinct], inverse

    def describe(self, which: Flags) -> Message:
        """Such as: '<0.01' in J4 and J13; 'n.d.' in I26."""
        places = np.flatnonzero(which)
        found: dict[str, list[str]] = {}
        for row, column in zip(self.rows[places[:2000]].tolist(), self.columns[places[:2000]].tolist(), strict=True):
            found.setdefault(self.grid.text(row, column), []).append(self.grid.address(row, column))
        if len(places) > _FEW_CELLS:
            found = {text: addresses[:2] for text, addresses in list(found.items())[:4]}
        parts = [
            notices.TEXT_IN_CELLS(text=text[:30], addresses=listing(addresses, _FEW_CELLS))
            for text, addresses in found.items()
        ]
        return Series(parts, Joint.SEMICOLON, more=len(places) - sum(map(len, found.values())))

    def extent(self, which: Flags) -> Message:
        """Such as O2:O31."""
        parts = []
        for column in np.unique(self.columns[which])[:50]:
            rows = self.rows[which & (self.columns == column)]
            for run in np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1):
                first, last = self.grid.address(run[0], column), self.grid.address(run[-1], column)
                parts.append(first if first == last else f"{first}:{last}")
        return listing(parts)


def read_values(grid: CellGrid, rows: Ints, columns: Ints, inquiry: Inquiry) -> tuple[Floats, Floats]:
    """The `values` and `text_cells` of a Dataset, ready for `gaps.fill_gaps`."""
    shared = grid.shared_numbers(rows, columns)
    values = np.empty((len(rows), len(columns))) if shared is None else shared
    places, blanks, dashes, lowest, highest = [np.empty(0, int)], 0, 0, 0.0, 0.0
    step = max(1, _CELLS_PER_STEP // len(columns))
    for top in range(0, len(rows), step):
        report()
        some = np.s_[top : top + step]
        kinds = block(grid.kinds, rows[some], columns)
        if shared is None:
            values[some] = grid.numbers(rows[some], columns)
            places.append(top * len(columns) + np.flatnonzero((kinds > cells.NUMBER) & (kinds != cells.ABSENT)))
            dashes += _count_dashes(grid, rows[some], columns, kinds)
        blanks += kinds.size - int(np.count_nonzero(kinds))
        lowest = np.fmin.reduce(values[some], axis=None, initial=lowest)
        highest = np.fmax.reduce(values[some], axis=None, initial=highest)
    # Only odd cells are written below, and shared numbers have none.
    odd = _OddCells(grid, rows, columns, np.concatenate(places))
    _settle_formulas(odd, values, inquiry)
    _ask_of_marks(odd, inquiry)
    _ask_of_codes(values, lowest, highest, inquiry)
    _ask_of_units(odd, inquiry)
    _ask_of_text(odd, inquiry)
    if lowest >= 0 and not inquiry.expected:
        _ask_of_blanks(blanks, dashes, values, inquiry)
    return values, _text_cells(odd, values)


def _count_dashes(grid: CellGrid, rows: Ints, columns: Ints, kinds: Ints) -> int:
    if not (absent := kinds == cells.ABSENT).any():
        return 0
    texts, uses = np.unique(block(grid.content, rows, columns)[absent], return_counts=True)
    return int(uses[[cells.is_dash(grid.texts[int(at)]) for at in texts]].sum())


def _ask_of_blanks(blanks: int, dashes: int, values: Floats, inquiry: Inquiry) -> None:
    """A few are lost measurements. Many may be compounds that were not found."""
    if dashes >= max(_FEWEST_BLANKS, min(_MANY_DASHES * values.size, len(values))):
        labels = {"missing": notices.DASH_IS_MISSING(), "zero": notices.DASH_IS_ZERO()}
        _ask(inquiry, notices.MANY_DASHES(dashes=dashes, cells=values.size), "blanks", labels)
    elif blanks >= max(_FEWEST_BLANKS, _MANY_BLANKS * values.size):
        labels = {"missing": notices.EMPTY_IS_MISSING(), "zero": notices.EMPTY_IS_ZERO()}
        _ask(inquiry, notices.MANY_BLANKS(blanks=blanks, cells=values.size), "blanks", labels)


def _ask(inquiry: Inquiry, notice: Notice, key: str, labels: dict[str, Message]) -> None:
    """The first choice is the one assumed. Of a test file nothing is asked, as its model has the answer."""
    if key in inquiry.options:
        return
    if inquiry.expected:
        inquiry.tell(notice)
    else:
        inquiry.ask(notice, *(Answer(label, {key: choice}) for choice, label in labels.items()))


def _text_cells(odd: _OddCells, values: Floats) -> Floats:
    which = ~np.isin(odd.kinds, (cells.UNSURE, cells.FORMULA))
    texts, inverse = odd.per_text(which)
    # A workbook's own dates and errors are kept as texts, which need not look like what they are.
    meanings = [cells.meaning(text, odd.grid.mark) for text in texts]
    kinds = np.array([CellKind.TEXT if kind is None else kind for kind, _ in meanings], float)[inverse]
    stated = np.array([number for _, number in meanings], float)[inverse]
    values[odd.in_table(which)] = np.where(np.isin(kinds, (CellKind.ANNOTATED, CellKind.PERCENT)), stated, np.nan)
    return np.column_stack([*odd.in_table(which), stated, kinds])


def _settle_formulas(odd: _OddCells, values: Floats, inquiry: Inquiry) -> None:
    which = odd.kinds == cells.FORMULA
    if not which.any():
        return
    choice = inquiry.options.get("formulas")
    if choice == "zero":
        values[odd.in_table(which)] = 0.0
        inquiry.tell(notices.FORMULAS_ZERO(addresses=odd.extent(which)))
    elif choice == "missing":
        inquiry.tell(notices.FORMULAS_MISSING(addresses=odd.extent(which)))
    else:
        text = Message(
            "The formulas in {addresses} have no saved value. Open the file in Excel and save it, or choose what "
            "stands for them (formulas: missing or zero).",
            addresses=odd.extent(which),
        )
        answers = Answer(notices.MISSING(), {"formulas": "missing"}), Answer(notices.ZERO(), {"formulas": "zero"})
        raise Error(text, (Question(text, answers),))


def ask_of_marks_beside(grid: CellGrid, rows: Ints, columns: Ints, inquiry: Inquiry) -> None:
    """In columns that are no variables, but may be what a calibration predicts."""
    if not any("decimal" in question.answers[0].options for question in inquiry.questions):
        places = np.flatnonzero(block(grid.kinds, rows, columns) == cells.UNSURE)
        _ask_of_marks(_OddCells(grid, rows, columns, places), inquiry)


def _ask_of_marks(odd: _OddCells, inquiry: Inquiry) -> None:
    which = odd.kinds == cells.UNSURE
    if not which.any() or "decimal" in inquiry.options:
        return
    point = Answer(notices.DECIMAL_POINT(), {"decimal": "."})
    comma = Answer(notices.DECIMAL_COMMA(), {"decimal": ","})
    first = cells.number_text(float(odd.content[which][0]))
    answers = (point, comma) if odd.grid.mark == "." else (comma, point)
    inquiry.ask(notices.MARK_IN_DOUBT(cells=odd.describe(which), number=first), *answers)


def _ask_of_codes(values: Floats, lowest: float, highest: float, inquiry: Inquiry) -> None:
    if inquiry.expected or "missing_code" in inquiry.options:
        return
    codes = []
    while lowest in gaps.USUAL_CODES:
        codes.append(lowest)
        lowest = np.min(values, where=values > lowest, initial=0.0)
    for code in (lowest, highest):
        if code in _LIKELY_CODES and np.isin(values[values / code > 0.2], [code, *codes]).all():
            codes.append(code)
    if codes:
        written = listing(map(cells.number_text, sorted(codes)), joint=Joint.OR)
        _ask(
            inquiry,
            notices.MAY_BE_CODE(count=int(np.isin(values, codes).sum()), codes=written),
            "missing_code",
            {gaps.codes_text(codes): notices.MEANS_MISSING(), gaps.NO_CODE: notices.IS_MEASURED()},
        )


def _ask_of_units(odd: _OddCells, inquiry: Inquiry) -> None:
    which = odd.kinds == cells.ANNOTATED
    if not which.any():
        return
    texts, inverse = odd.per_text(which)
    signs = np.array([re.sub(r"[\d.,+\s-]", "", text) for text in texts])[inverse]
    signs_by_variable = set(zip(odd.variables[which].tolist(), signs.tolist(), strict=True))
    mixed = len(signs_by_variable) > len(np.unique(odd.variables[which]))
    labels = {"number": notices.AS_THEY_STAND()}
    if any(cells.meaning(text, odd.grid.mark)[0] is CellKind.PERCENT for text in texts):
        labels["fraction"] = notices.AS_FRACTIONS()
    labels["text"] = notices.NO_MEASUREMENTS()
    kind = notices.WITH_MIXED_UNITS if mixed else notices.WITH_UNITS
    _ask(inquiry, kind(cells=odd.describe(which)), "annotated", labels)


def _ask_of_text(odd: _OddCells, inquiry: Inquiry) -> None:
    below = odd.kinds == cells.LIMIT
    others = np.isin(odd.kinds, (cells.FAULT, cells.TEXT, cells.DATE))
    if below.any():
        if others.any():
            notice = notices.BOTH_KINDS(below=odd.describe(below), others=odd.describe(others))
        else:
            notice = notices.BELOW_LIMIT(cells=odd.describe(below))
        labels = {"half": notices.HALF(), "missing": notices.MISSING(), "zero": notices.ZERO()}
        _ask(inquiry, notice, "text_cells", labels)
    elif others.any():
        # "half" also counts these as missing, and unlike "missing" it keeps a test file's <0.01 a low value.
        labels = {"half": notices.MISSING(), "zero": notices.ZERO()}
        _ask(inquiry, notices.NOT_NUMBERS(cells=odd.describe(others)), "text_cells", labels)
