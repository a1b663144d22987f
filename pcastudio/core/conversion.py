"""DataFrames and arrays as Datasets."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from pcastudio.core.dataset import Axis, Dataset
from pcastudio.core.errors import Error, listing

_CLASS_HEADERS = {"class", "classes", "label", "group", "target"}
_NAME_HEADERS = {"sample", "samples", "name", "id", "sample id", "sample name"}
_FEWEST_SPECTRAL_POINTS = 20


def as_dataset(table: Any, classes: Iterable[object] | None = None) -> Dataset:
    if isinstance(table, Dataset):
        data = table
    elif hasattr(table, "iloc"):
        data = _from_frame(table if table.ndim == 2 else table.to_frame().T.infer_objects())
    else:
        data = _from_array(table)
    if classes is None:
        return data
    labels = _class_labels(classes)
    if len(labels) != len(data):
        raise Error(f"There are {len(labels)} class labels for {len(data)} samples. Give one label per sample.")
    return replace(data, classes=labels)


@lru_cache(maxsize=4)
def _numbered(prefix: str, count: int) -> tuple[str, ...]:
    return tuple([f"{prefix}{number}" for number in range(1, count + 1)])


def _class_labels(classes: Iterable[object]) -> tuple[str | None, ...]:
    def text(label: object) -> str | None:
        if isinstance(label, str):
            return label.strip() or None
        if str(label) in ("None", "nan", "<NA>", "NaT"):
            return None
        return str(int(label) if isinstance(label, float) and label.is_integer() else label)

    return tuple(map(text, classes))


def _from_array(table: Any) -> Dataset:
    try:
        if np.iscomplexobj(table):
            raise TypeError
        masked = np.ma.isMaskedArray(table)
        values = np.array(table.astype(float).filled(np.nan) if masked else table, float, order="C", ndmin=2, copy=None)
    except (TypeError, ValueError):
        raise Error("Give a table from read(), a DataFrame, or a 2-D array of real numbers.") from None
    if values.ndim != 2 or not values.size:
        raise Error(f"The array must be samples x variables, with at least one of each; its shape is {values.shape}.")
    return Dataset(values, _numbered("", len(values)), _numbered("Variable ", values.shape[1]), has_header=False)


def _from_frame(frame: Any) -> Dataset:
    import pandas as pd

    headers = [str(header).strip() for header in frame.columns]
    if len(set(headers)) < len(headers):
        repeated = pd.Index(headers)[pd.Index(headers).duplicated()].unique()
        raise Error(f"More than one column is named {listing(repeated)}. Give each column its own name.")
    unnamed = isinstance(frame.columns, pd.RangeIndex)
    frame = frame.set_axis(headers, axis=1).infer_objects()
    class_column = next((header for header in headers if header.lower() in _CLASS_HEADERS), None)
    name_column = next((header for header in headers if header.lower() in _NAME_HEADERS), None)
    kinds = {h: dtype.kind for h, dtype in frame.dtypes.items() if h not in (class_column, name_column)}
    labels = {}
    for header in (header for header, kind in kinds.items() if kind not in "fiub"):
        column = frame[header].dropna()
        if kinds[header] == "O" and (numeric := pd.to_numeric(column, errors="coerce").notna()).mean() > 0.5:
            example = column.iloc[int(numeric.argmin())]
            raise Error(f"The column {header} holds text such as {example!r}. Convert it to numbers, or drop it.")
        labels[header] = tuple(label or "" for label in _class_labels(frame[header]))
    variables = [header for header in kinds if header not in labels]
    if not variables or not len(frame):
        raise Error("The DataFrame holds no numbers.")
    names = frame[name_column] if name_column else frame.index
    positions = pd.to_numeric(pd.Series(variables), errors="coerce").to_numpy(float)
    on_axis = np.isfinite(positions)
    spacing = np.diff(positions[on_axis])
    spectral = not unnamed and on_axis.sum() >= _FEWEST_SPECTRAL_POINTS and abs(np.sign(spacing).sum()) == len(spacing)
    beside = [name for name, on in zip(variables, on_axis, strict=True) if spectral and not on]
    variables = [name for name in variables if name not in beside]
    return Dataset(
        np.array(frame[variables].to_numpy(float, na_value=np.nan), order="C"),
        tuple(map(str, names)),
        tuple(variables),
        classes=_class_labels(frame[class_column]) if class_column else None,
        axis=Axis(positions[on_axis]) if spectral else None,
        labels=labels,
        numbers={name: frame[name].to_numpy(float, na_value=np.nan) for name in beside},
        has_header=not unnamed,
        notices=(f"Not used as variables: {listing([*labels, *beside])}.",) if labels or beside else (),
    )
