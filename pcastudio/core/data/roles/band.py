"""Whether headers are the axis of a spectrum."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pcastudio.core.data.axis_words import axis_named, described_axis
from pcastudio.core.data.dataset import Axis
from pcastudio.core.data.quantities import Quantity
from pcastudio.core.data.spectral import Spectrum, is_counter, is_monotonic, judge_spectrum
from pcastudio.core.numerics.arrays import Floats, Ints

_HEADER = re.compile(
    r"(?=\D{0,21}+\d)(\D{0,20}?)(-?\d++(?:[.,]\d++)?(?:e[+-]?\d+)?)(\D{0,12}|\W*cm\W*1\W*|\W*1/cm\W*)", re.IGNORECASE
)
_FEWEST_NUMBERED = 20


@dataclass(frozen=True)
class Band:
    """The columns whose headers are numbers of one form."""

    columns: Ints
    axis: Axis | None  # none where the positions repeat or turn back
    judged: Spectrum

    @property
    def is_spectrum(self) -> bool:
        return self.judged in (Spectrum.SURELY, Spectrum.PROBABLY)


def names_axis(text: str) -> bool:
    """A peak table is headed m/z and a process log minutes, and 'Zn (ppm)' is a concentration."""
    quantity = axis_named(text)[1]
    if quantity is Quantity.CHEMICAL_SHIFT:
        return bool(re.fullmatch(r"\W*(?:(?:chemical.?)?shift|δ)?\W*ppm\W*", text, re.IGNORECASE))
    return quantity not in (Quantity.UNKNOWN, Quantity.MASS_TO_CHARGE, Quantity.TIME)


def with_unit(axis: Axis, words: str) -> Axis:
    """The axis in the unit that the user named."""
    unit, quantity = axis_named(words)
    if quantity is Quantity.UNKNOWN:
        unit = words
    if axis.quantity not in (Quantity.UNKNOWN, Quantity.POINT_NUMBER) and axis.unit in ("", unit):
        quantity = axis.quantity
    return replace(axis, unit=unit, quantity=quantity)


def find_band(headers: Sequence[str], values: Floats, caption: str = "", *, forced: bool = False) -> Band | None:
    """The spectrum, or the numbered peaks, among these headers.

    `values` are a few samples' rows, and `caption` is what the file says of the headers.
    """
    parsed = {at: found.groups() for at, found in enumerate(map(_HEADER.fullmatch, headers)) if found}
    if not parsed:
        return None
    forms = [(before, after) for before, _, after in parsed.values()]
    form = Counter(forms).most_common(1)[0][0]
    places = [at for at, own in zip(parsed, forms, strict=True) if own == form]
    columns, positions = np.array(places), np.array([float(parsed[at][1].replace(",", ".")) for at in places])
    if len(columns) < 2 or not np.isfinite(positions).all():
        return None
    affix = " ".join(form).strip(" _.")
    axis = described_axis(positions, f"{affix} {caption}", caption)
    judged = Spectrum.SURELY
    if not forced:
        stated = axis.quantity is not Quantity.UNKNOWN
        judged = judge_spectrum(positions, values.take(columns, axis=1), affix=affix, unit_stated=stated)
    numbered = is_counter(positions) and not affix and len(positions) >= _FEWEST_NUMBERED
    if judged is Spectrum.NO and not numbered:
        return None
    if is_counter(positions) and not axis.unit:
        axis = Axis(positions, quantity=Quantity.POINT_NUMBER)
    return Band(columns, axis if is_monotonic(positions) else None, judged)
