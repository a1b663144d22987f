"""The rows below a header, before it is known which of them are samples."""

import numpy as np

from pcastudio.core.data import cells
from pcastudio.core.data.roles import words
from pcastudio.core.data.roles.inquiry import Inquiry
from pcastudio.core.errors import Answer
from pcastudio.core.messages import Message, listing
from pcastudio.core.numerics.arrays import Ints
from pcastudio.files.tables.grid import CellGrid, is_text, without
from pcastudio.files.tables.layout import notices
from pcastudio.files.tables.layout.header import Header
from pcastudio.files.tables.layout.survey import Survey


class Body:
    def __init__(self, grid: CellGrid, survey: Survey, header: Header, inquiry: Inquiry) -> None:
        self.grid, self.survey, self.header, self.inquiry = grid, survey, header, inquiry
        self.columns = np.flatnonzero(survey.numeric)
        others = np.flatnonzero(~survey.numeric)
        self.label_columns = others[grid.kinds[header.body :, others].any(axis=0)]
        self.below = without(header.body + np.flatnonzero(survey.filled[header.body :]), header.rows)

    def label(self, row: int) -> str:
        texts = self.grid.kinds[row, :50] > cells.UNSURE
        return self.grid.text(row, int(texts.argmax())) if texts.any() else ""

    def named(self, rows: list[int]) -> Message:
        """Such as: rows 17:18 ('Mean' and 'SD')."""
        labels = [notices.QUOTED(text=label[:40]) for label in dict.fromkeys(map(self.label, rows[:50])) if label]
        places = self.grid.rows.describe(rows)
        return notices.WITH_LABELS(places=places, labels=listing(labels, 4)) if labels else places

    def choose(self, label: Message, rows: Ints) -> Answer:
        return Answer(label, {"samples": ",".join(self.grid.rows.spans(rows))})

    def is_heading(self, row: int) -> bool:
        """Whether the row names columns again."""
        if self.survey.texts[row] < max(2, self.survey.values[row] + 1):
            return False
        if words.is_sure_summary(self.label(row)):  # such as a row of ranges
            return False
        return len(set(self.grid.headings(row, self.columns[is_text(self.grid.kinds[row, self.columns])]))) > 1
