"""From a block of records to the kinds and content of its cells."""

import math
from dataclasses import dataclass

import numpy as np

from pcastudio.core.data import cells
from pcastudio.core.numerics.arrays import Floats, Ints
from pcastudio.files.tables.formats.number_runs import listed_numbers
from pcastudio.files.tables.formats.text_records import after_fields, all_fields, squeezed
from pcastudio.files.tables.grid import TextPool, is_text

_SHORTEST_RUN = 6
_MANY_ROWS = 20  # per column


@dataclass(frozen=True)
class Block:
    """The cells of some records, end to end, and how many each record has."""

    kinds: Ints
    content: Floats
    lengths: Ints


def cell_by_cell(records: list[bytes], separator: str, pool: TextPool) -> Block:
    texts, lengths = all_fields(records, separator, pool.encoding)
    kinds, content = np.full(len(texts), cells.NUMBER, np.uint8), np.empty(len(texts))
    # A narrow table is taken by columns, each of which is likely all numbers or all names.
    step = lengths[0] if len(records) > _MANY_ROWS * lengths[0] else 1
    for first in range(step):
        own, own_kinds, own_content = texts[first::step], kinds[first::step], content[first::step]
        if step > 1 and pool.add(own[0])[0] >= cells.TEXT:
            own_kinds[:], own_content[:] = pool.add_all(own)
            continue
        own_content[:] = _plain_numbers(own, pool.mark)
        others = np.flatnonzero(~np.isfinite(own_content))
        own_kinds[others], own_content[others] = pool.add_all([own[at] for at in others.tolist()])
    return Block(kinds, content, np.array(lengths))


def _plain_numbers(texts: list[str], mark: str) -> Floats:
    """NaN for the texts that are none. `float` would take 1_0 for ten, and a point where the mark is a comma."""
    # No field holds a carriage return.
    joined = "\r".join(texts).encode()
    if (listed := listed_numbers([joined], len(texts), "\r", mark)) is not None:
        return listed.ravel()
    spelling = bytes.maketrans(b"_.,", b"xx." if mark == "," else b"x.,")  # an x spoils the number
    numbers = []
    for text in joined.translate(spelling).split(b"\r"):
        try:
            # Letters sort after the colon, and this is several times faster than letting `float` fail.
            numbers.append(float(text) if text and text < b":" else math.nan)
        except ValueError:
            numbers.append(math.nan)
    return np.fromiter(numbers, float)


def in_bulk(records: list[bytes], above: Block, separator: str, pool: TextPool) -> Block | None:
    """The usual table: some labels, a run of numbers, and a last field of any kind. None for other records."""
    length = int(above.lengths[-1])
    # The labels reach to the last text in the first half of the record above. Later texts count as gaps.
    labels = int(np.flatnonzero(is_text(above.kinds[-length:][: length // 2])).max(initial=0)) + 1
    width = length - labels - 1
    if width < _SHORTEST_RUN:
        return None
    if separator == " ":
        records = [squeezed(record.decode(pool.encoding)).encode(pool.encoding) for record in records]
    between = separator.encode()
    head = after_fields(labels, separator)
    runs, ends = [], []
    for record in records:
        start, stop = head(record).end(), record.rfind(between)
        runs.append(record[start:stop])
        ends.append(record[:start] + record[stop + 1 :])
    if runs[0].startswith(b'"'):
        runs = [_unquoted(run, between, width) for run in runs]
    had_gaps = np.count_nonzero(above.kinds != cells.NUMBER) > (labels + 1) * len(above.lengths)
    if not had_gaps and (numbers := listed_numbers(runs, width, separator, pool.mark)) is not None:
        inner = np.full(numbers.shape, cells.NUMBER, np.uint8), numbers
    elif not (inner := _with_gaps(runs, width, separator, pool)):
        return None
    outer = cell_by_cell(ends, separator, pool)
    if outer.lengths.tolist() != [labels + 1] * len(records):  # quotation marks put the cuts in the wrong places
        return None
    kinds, content = _around(outer.kinds, inner[0]), _around(outer.content, inner[1])
    return Block(kinds, content, np.full(len(records), length))


def _around(outer: np.ndarray, inner: np.ndarray) -> np.ndarray:
    outer = outer.reshape(len(inner), -1)
    return np.hstack([outer[:, :-1], inner, outer[:, -1:]]).ravel()


def _with_gaps(runs: list[bytes], width: int, separator: str, pool: TextPool) -> tuple[Ints, Floats] | None:
    """Empty fields, and others such as NA that do not begin as a number does, are blanked out and read apart."""
    text = np.frombuffer(separator.encode().join([b"0", *runs, b"0"]), np.uint8).copy()
    bounds = np.flatnonzero(text == ord(separator))
    if bounds[width::width].tolist() != (np.cumsum([len(run) + 1 for run in runs]) + 1).tolist():
        return None
    is_digit = text - ord("0") < 10
    is_gap = ~(is_digit[1:-1] | ((text[1:-1] == ord("-")) & is_digit[2:]))[bounds[:-1]]
    at = np.flatnonzero(is_gap)
    sizes = bounds[at + 1] - bounds[at]
    places = np.repeat(bounds[at + 1] - sizes.cumsum(), sizes) + np.arange(sizes.sum())
    gaps = text[places].tobytes().decode(pool.encoding)
    text[places] = ord("\n")
    numbers = listed_numbers([text.tobytes()], len(is_gap) - len(at) + 2, separator, pool.mark)
    if numbers is None or '"' in gaps:
        return None
    kinds, content = np.full(len(is_gap), cells.NUMBER, np.uint8), np.empty(len(is_gap))
    content[~is_gap] = numbers[0, 1:-1]
    kinds[at], content[at] = pool.add_all(gaps.split(separator)[1:])
    return kinds.reshape(-1, width), content.reshape(-1, width)


def _unquoted(run: bytes, between: bytes, width: int) -> bytes:
    """Only where each of its fields is in quotation marks."""
    bare = run.removeprefix(b'"').removesuffix(b'"').replace(b'"' + between + b'"', between)
    return bare if len(run) - len(bare) == 2 * width else run
