"""Stored tables, and what a model knows of its training table."""

import math
from typing import Any

from msgspec import field

from pcastudio.core.data.dataset import Axis, Dataset, Edit, OwnPoints
from pcastudio.core.data.gaps import LowValues
from pcastudio.core.data.grid import Grid
from pcastudio.core.data.matching import Mapping
from pcastudio.core.data.quantities import Quantity, Signal
from pcastudio.core.data.source import Source
from pcastudio.core.numerics.arrays import Flags, Floats, Ints
from pcastudio.files.storage.schema.record import Record
from pcastudio.files.storage.schema.text import QuestionRecord, Text, all_restored, all_stored, restored, stored


class AxisRecord(Record, tag="axis", kw_only=True):
    positions: Floats
    unit: str
    quantity: str
    signal: str
    position_words: str = ""
    signal_words: str = ""
    hertz: tuple[float, float] | None = None

    @staticmethod
    def of(axis: Axis) -> "AxisRecord":
        return AxisRecord(
            positions=axis.positions,
            unit=axis.unit,
            quantity=axis.quantity.value,
            signal=axis.signal.value,
            position_words=axis.position_words,
            signal_words=axis.signal_words,
            hertz=axis.hertz,
        )

    def restore(self) -> Axis:
        return Axis(
            positions=self.positions,
            unit=self.unit,
            quantity=Quantity(self.quantity),
            signal=Signal(self.signal),
            position_words=self.position_words,
            signal_words=self.signal_words,
            hertz=self.hertz,
        )


class GridRecord(Record, tag="grid", kw_only=True):
    names: tuple[str, ...]
    axis: AxisRecord | None
    columns: Ints
    stretch: Ints

    @staticmethod
    def of(grid: Grid) -> "GridRecord":
        axis = AxisRecord.of(grid.axis) if grid.axis else None
        return GridRecord(names=grid.names, axis=axis, columns=grid.columns, stretch=grid.stretch)

    def restore(self) -> Grid:
        axis = self.axis.restore() if self.axis else None
        return Grid(names=self.names, axis=axis, columns=self.columns, stretch=self.stretch)


class OwnPointsRecord(Record, tag="own points", kw_only=True):
    rows: Ints
    axis: AxisRecord
    values: Floats

    @staticmethod
    def of(spectra: OwnPoints) -> "OwnPointsRecord":
        return OwnPointsRecord(rows=spectra.rows, axis=AxisRecord.of(spectra.axis), values=spectra.values)

    def restore(self) -> OwnPoints:
        return OwnPoints(rows=self.rows, axis=self.axis.restore(), values=self.values)


class EditRecord(Record, tag="edit", kw_only=True):
    row: int
    column: int
    old: float | None
    old_text: str

    @staticmethod
    def of(edit: Edit) -> "EditRecord":
        old = None if math.isnan(edit.old) else edit.old
        return EditRecord(row=edit.row, column=edit.column, old=old, old_text=edit.old_text)

    def restore(self) -> Edit:
        old = math.nan if self.old is None else self.old
        return Edit(row=self.row, column=self.column, old=old, old_text=self.old_text)


class DatasetRecord(Record, tag="table", kw_only=True):
    values: Floats
    samples: tuple[str, ...]
    variables: tuple[str, ...]
    classes: tuple[str | None, ...] | None
    axis: AxisRecord | None
    labels: dict[str, tuple[str, ...]]
    numbers: dict[str, Floats]
    has_header: bool
    name: str
    ids: Ints
    text_cells: Floats
    choices: dict[str, Any]
    notices: tuple[Text, ...]
    questions: tuple[QuestionRecord, ...]
    sheets: tuple[str, ...]
    own_points: tuple[OwnPointsRecord, ...] = ()
    block: str = ""
    block_for_model: bool = False
    edits: tuple[EditRecord, ...] = ()
    class_source: Text = ""
    orientation: str = ""
    first_classes: tuple[str | None, ...] | None = None
    units: dict[str, str] = field(default_factory=dict)

    @staticmethod
    def of(data: Dataset) -> "DatasetRecord":
        return DatasetRecord(
            values=data.values,
            samples=data.samples,
            variables=data.variables,
            classes=data.classes,
            axis=AxisRecord.of(data.axis) if data.axis else None,
            labels=data.labels,
            numbers=data.numbers,
            has_header=data.has_header,
            name=data.name,
            ids=data.ids,
            text_cells=data.text_cells,
            choices=data.choices,
            notices=all_stored(data.notices),
            questions=tuple(map(QuestionRecord.of, data.questions)),
            sheets=data.sheets,
            own_points=tuple(map(OwnPointsRecord.of, data.own_points)),
            block=data.block,
            block_for_model=data.block_for_model,
            edits=tuple(map(EditRecord.of, data.edits)),
            class_source=stored(data.class_source),
            orientation=data.orientation,
            units=data.units,
            first_classes=data.first_classes,
        )

    def restore(self) -> Dataset:
        return Dataset(
            values=self.values,
            samples=self.samples,
            variables=self.variables,
            classes=self.classes,
            axis=self.axis.restore() if self.axis else None,
            labels=self.labels,
            numbers=self.numbers,
            has_header=self.has_header,
            name=self.name,
            ids=self.ids,
            text_cells=self.text_cells,
            choices=self.choices,
            notices=all_restored(self.notices),
            questions=tuple(question.restore() for question in self.questions),
            sheets=self.sheets,
            own_points=tuple(spectra.restore() for spectra in self.own_points),
            block=self.block,
            block_for_model=self.block_for_model,
            edits=tuple(edit.restore() for edit in self.edits),
            class_source=restored(self.class_source),
            orientation=self.orientation,
            first_classes=self.first_classes,
            units=self.units,
        )


class LowValuesRecord(Record, tag="low values", kw_only=True):
    substitutes: Floats
    undetected: Flags
    unseen_below: Floats
    counts: Ints
    span: Floats | None = None

    @staticmethod
    def of(low: LowValues) -> "LowValuesRecord":
        return LowValuesRecord(
            substitutes=low.substitutes,
            undetected=low.undetected,
            unseen_below=low.unseen_below,
            counts=low.counts,
            span=low.span,
        )

    def restore(self) -> LowValues:
        return LowValues(
            substitutes=self.substitutes,
            undetected=self.undetected,
            unseen_below=self.unseen_below,
            counts=self.counts,
            span=self.span,
        )


class SourceRecord(Record, tag="source", kw_only=True):
    name: str
    width: int
    has_header: bool
    information: tuple[str, ...]
    choices: dict[str, Any]
    low: Floats
    high: Floats
    low_values: LowValuesRecord
    notices: tuple[Text, ...]
    sheets: tuple[str, ...]
    units: dict[str, str] = field(default_factory=dict)

    @staticmethod
    def of(source: Source) -> "SourceRecord":
        return SourceRecord(
            name=source.name,
            width=source.width,
            has_header=source.has_header,
            information=source.information,
            choices=source.choices,
            low=source.low,
            high=source.high,
            low_values=LowValuesRecord.of(source.low_values),
            notices=all_stored(source.notices),
            sheets=source.sheets,
            units=source.units,
        )

    def restore(self) -> Source:
        return Source(
            name=self.name,
            width=self.width,
            has_header=self.has_header,
            information=self.information,
            choices=self.choices,
            low=self.low,
            high=self.high,
            low_values=self.low_values.restore(),
            notices=all_restored(self.notices),
            sheets=self.sheets,
            units=self.units,
        )


class MappingRecord(Record, tag="mapping", kw_only=True):
    columns: dict[str, str]
    by_position: bool

    @staticmethod
    def of(mapping: Mapping) -> "MappingRecord":
        return MappingRecord(columns=mapping.columns, by_position=mapping.by_position)

    def restore(self) -> Mapping:
        return Mapping(columns=self.columns, by_position=self.by_position)
