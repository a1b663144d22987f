"""From a block of records to the kinds and content of its cells."""

import math
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from pcastudio.core.data import cells
from pcastudio.core.numerics.arrays import Floats, Ints
from pcastudio.files.tables.formats.number_lists import listed_numbers
from pcastudio.files.tables.formats.text_records import all_fields, leading_fields, squeezed
from pcastudio.files.tables.grid import TextPool, is_text

_SHORTEST_RUN = 6
_MANY_ROWS = 20  # per column


@dataclass(frozen=True)
class Block:
    """The cells of some records, end to end, and how many each record has."""

    kinds: Ints
    content: Floats
    lengths: list[int]


def cell_by_cell(records: list[bytes], separator: str, pool: TextPool) -> Block:
    texts, lengths = all_fields(records, separator, pool.encoding)
    kinds, content = np.empty(len(texts), np.uint8), np.empty(len(texts))
    # A narrow table is taken by columns, each of which is likely all numbers or all names.
    step = lengths[0] if len(records) > _MANY_ROWS * lengths[0] else 1
    for first in range(step):
        own = texts[first::step]
        are_names = (step > 1 or len(records) == 1) and cells.classify(own[-1], pool.mark)[0] >= cells.ANNOTATED
        kinds[first::step], content[first::step] = pool.add_all(own) if are_names else _mostly_numbers(own, pool)
    return Block(kinds, content, lengths)


def _mostly_numbers(texts: list[str], pool: TextPool) -> tuple[Ints, Floats]:
    joined = "\r".join(texts).encode()  # no field holds a carriage return
    kinds = np.full(len(texts), cells.NUMBER, np.uint8)
    if (content := listed_numbers([joined], len(texts), "\r", pool.mark)) is not None:
        return kinds, content
    # `float` would take 1_0 for ten, and a point where the mark is a comma. An x spoils those.
    spelling = bytes.maketrans(b"_.,", b"xx." if pool.mark == "," else b"x.,")
    content = np.fromiter(map(_number, joined.translate(spelling).split(b"\r")), float, len(texts))
    others = np.flatnonzero(~np.isfinite(content))
    kinds[others], content[others] = pool.add_all([texts[at] for at in others.tolist()])
    return kinds, content


def _number(text: bytes) -> float:
    try:
        # Letters sort after the colon, and this is several times faster than letting `float` fail.
        return float(text) if b"" < text < b":" else math.nan
    except ValueError:
        return math.nan


def in_bulk(records: list[bytes], above: Block, separator: str, pool: TextPool) -> Block | None:
    """The usual table: some labels, a run of numbers, and one or more fields of any kind. None for other records."""
    height, length = len(records), above.lengths[-1]
    # The run lies between the texts that are nearest to the middle of the record above. Texts in it count as gaps.
    texts = np.flatnonzero(is_text(above.kinds[-length:]))
    first = int(texts[texts < length // 2].max(initial=0)) + 1
    stop = int(texts[texts >= length // 2].min(initial=length - 1))
    width = stop - first
    if width < _SHORTEST_RUN:
        return None
    if separator == " ":
        records = [squeezed(record.decode(pool.encoding)).encode(pool.encoding) for record in records]
    between, labels = separator.encode(), leading_fields(first, separator)
    runs, ends = [], []
    for record in records:
        start = labels.match(record).end()  # type: ignore[union-attr]  # it matches anything
        run = record[start:].rsplit(between, length - stop)[0]
        runs.append(run)
        ends.append(record[:start] + record[start + len(run) + 1 :])
    if runs[0].startswith(b'"'):
        runs = [_unquoted(run, between, width) for run in runs]
    has_gaps = int(np.count_nonzero(above.kinds != cells.NUMBER)) > (length - width) * len(above.lengths)
    if not (inner := _run_cells(runs, width, separator, pool, has_gaps)):
        return None
    outer = cell_by_cell(ends, separator, pool)
    if outer.lengths != [length - width] * height:  # quotation marks put the cuts in the wrong places
        return None
    kinds, content = _around(outer.kinds, inner[0], height, first), _around(outer.content, inner[1], height, first)
    return Block(kinds, content, [length] * height)


def _around(outer: np.ndarray, inner: np.ndarray, height: int, first: int) -> np.ndarray:
    before, after = np.hsplit(outer.reshape(height, -1), [first])
    return np.hstack([before, inner.reshape(height, -1), after]).ravel()


def _run_cells(
    runs: list[bytes], width: int, separator: str, pool: TextPool, has_gaps: bool = False
) -> tuple[Ints, Floats] | None:
    """Their kinds and content, end to end. None unless each run has `width` fields, all numbers or words."""
    kinds = np.full(len(runs) * width, cells.NUMBER, np.uint8)
    if not has_gaps and (numbers := listed_numbers(runs, width, separator, pool.mark)) is not None:
        return kinds, numbers
    # Empty fields, and others such as NA that do not begin as a number does, are blanked out and read apart.
    # Each field follows its separator, and a 0 at either end keeps the list whole whichever fields go.
    text = np.frombuffer(bytearray(separator.encode()).join([b"0", *runs, b"0"]), np.uint8)
    bounds = np.flatnonzero(text == ord(separator))
    if bounds[::width].tolist() != list(accumulate((len(run) + 1 for run in runs), initial=1)):
        return None
    is_digit = (text >= ord("0")) & (text <= ord("9"))
    is_number = (is_digit[1:-1] | ((text[1:-1] == ord("-")) & is_digit[2:])).take(bounds[:-1])
    gaps = np.flatnonzero(~is_number)
    sizes = bounds[gaps + 1] - bounds[gaps]
    places = np.repeat(bounds[gaps + 1] - sizes.cumsum(), sizes) + np.arange(sizes.sum())  # of the gaps' bytes
    words = text[places].tobytes().decode(pool.encoding)
    text[places] = ord("\n")
    numbers = listed_numbers([text.tobytes()], len(kinds) - len(gaps) + 2, separator, pool.mark)
    if numbers is None or '"' in words:
        return None
    content = np.empty(len(kinds))
    content[is_number] = numbers[1:-1]
    fields = words.replace("\r", " ").split(separator)[1:]
    kinds[gaps], content[gaps] = _mostly_numbers(fields[:1] if len(set(fields)) == 1 else fields, pool)
    return kinds, content


def _unquoted(run: bytes, between: bytes, width: int) -> bytes:
    """Only where each of its fields is in quotation marks."""
    bare = run.removeprefix(b'"').removesuffix(b'"').replace(b'"' + between + b'"', between)
    return bare if len(run) - len(bare) == 2 * width else run
