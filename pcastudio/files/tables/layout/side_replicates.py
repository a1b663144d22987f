"""Replicates that stand side by side, as in Cu 1, Cu 2, Cu 3, Zn 1 and so on. Each becomes a row."""

import re
from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from pcastudio.core.data.dataset import COLUMN, NO_TEXT_CELLS, ROW, Dataset
from pcastudio.core.data.roles import words
from pcastudio.core.data.roles.columns import Columns
from pcastudio.core.data.roles.finding import Roles
from pcastudio.core.data.roles.inquiry import Inquiry
from pcastudio.core.errors import Answer, Error
from pcastudio.core.messages import Message, listing
from pcastudio.core.numerics.arrays import Floats, Ints
from pcastudio.files.tables.layout import notices

_MOST_COLUMNS, _MOST_REPLICATES = 600, 10
# Replicates differ from their mean by less than this share of it, in most cells.
_ALIKE = 0.1
_FEWEST_TO_COMPARE = 6
_MOST_SCATTER = 0.25  # of the variance between samples
_MOST_BIAS = 8  # an F ratio
_WORD = r"(?:rep(?:licate)?|trial|run|重复|平行|第)[ _.]*"
_COUNT = r"(?:\d\d?|[①-⑩Ⅰ-Ⅹ]|(?<=[ _-])(?:I{1,3}|[a-f])|(?<=[第复行])[一二三四五六])次?"
_NUMBERED = (
    re.compile(rf"{_WORD}{_COUNT}[ _.-]+(?P<name>.+)", re.IGNORECASE),
    re.compile(rf"(?P<name>.*?\D)[ _.(（-]*(?:{_WORD}|(?<=[ _-])r)?{_COUNT}[)）]?", re.IGNORECASE),
)
_WORDED = re.compile(rf"(?<![a-z]){_WORD}|[①-⑩]", re.IGNORECASE)
# What a number makes into another compound or occasion: Vitamin B1, Rg1, C18:1, pH day 1.
_CODE = re.compile(r"(?:.*[ _-])?[A-Za-z]{1,3}|.*:")
_OCCASION = re.compile(r"(?:.*[ _-])?(?:day|week|month|year|time|stage|visit)", re.IGNORECASE)
_SUMMARY = re.compile(r"(?P<name>.+?)[ _.-]*(?:mean|average|avg|r?sd|平均值?|均值|标准差)\W*", re.IGNORECASE)


@dataclass(frozen=True)
class SideReplicates:
    names: tuple[str, ...]
    places: Ints  # names x replicates: where each stands among the table's variables

    def as_rows(self, data: Dataset) -> Dataset:
        """The rows of one sample share its name, which marks them as replicates."""
        count = self.places.shape[1]
        rank = np.full(len(data.variables), -1)
        rank[self.places.ravel()] = np.arange(self.places.size)
        cells = data.text_cells[rank[data.text_cells[:, COLUMN].astype(int)] >= 0]
        cells[:, COLUMN], replicate = np.divmod(rank[cells[:, COLUMN].astype(int)], count)
        cells[:, ROW] = count * cells[:, ROW] + replicate
        values = data.values[:, self.places.T].reshape(-1, len(self.names))
        repeated = replace(data, text_cells=NO_TEXT_CELLS).take(np.repeat(np.arange(len(data)), count))
        rows = replace(repeated, values=values, variables=self.names, text_cells=cells, ids=np.arange(len(values)))
        measured = ~np.isnan(values).all(axis=1)
        measured[cells[:, ROW].astype(int)] = True
        return replace(rows.take(np.flatnonzero(measured)), ids=np.arange(measured.sum()))


def find_side_replicates(columns: Columns, roles: Roles, inquiry: Inquiry) -> SideReplicates | None:
    choice = inquiry.options.get("duplicates")
    possible = not roles.axis and len(roles.variables) <= _MOST_COLUMNS and choice in (None, "replicates")
    headers = [columns.headers[at] for at in roles.variables] if possible else []
    found = _by_headers(headers)
    if choice == "replicates" and not found:
        raise Error(Message("The headers do not give each variable the same number of replicates side by side."))
    if not found or choice:
        return found
    if inquiry.expected:
        return found if inquiry.recognises(found.names) else None
    values = columns.sample[:, roles.variables][:, found.places]
    if not _are_alike(values):
        return None
    if not _say_replicates(headers, found) and not (_count_up(headers, found) and _are_interchangeable(values)):
        return None
    inquiry.ask(
        notices.SIDE_REPLICATES(count=found.places.shape[1], variables=listing(found.names)),
        Answer(notices.KEEP_AS_REPLICATES(), {"duplicates": "replicates"}),
        Answer(notices.KEEP_AS_COLUMNS(), {"duplicates": "keep"}),
    )
    return found


def _by_headers(headers: list[str]) -> SideReplicates | None:
    """Several names that each head as many columns, bare or numbered alike. Their means are passed over."""
    places: dict[str, list[int]] = {}
    uses = Counter(headers)
    if not headers or (uses[headers[0]] == 1 and _without_number(headers[0]) == headers[0]):
        return None
    for at, header in enumerate(headers):
        summary = _SUMMARY.fullmatch(header)
        if not (summary and summary["name"] in places):
            places.setdefault(_without_number(header) if uses[header] == 1 else header, []).append(at)
    endings = {tuple(headers[at].replace(name, "", 1) for at in own) for name, own in places.items()}
    if len(places) < 2 or len(endings) > 1 or "" in places or not 1 < len(endings.pop()) <= _MOST_REPLICATES:
        return None
    ordered = np.array(list(places.values()))
    # A bare header that comes again further on belongs to a second table beside the first.
    return (
        SideReplicates(tuple(places), ordered) if len(uses) == len(headers) or (np.diff(ordered) == 1).all() else None
    )


def _without_number(header: str) -> str:
    found = next(filter(None, (pattern.fullmatch(header) for pattern in _NUMBERED)), None)
    return found["name"] if found else header


def _say_replicates(headers: list[str], found: SideReplicates) -> bool:
    """By a word such as rep, or by one header for all. A mere number may also mark another compound or day."""
    ending = headers[found.places[0, -1]].replace(found.names[0], "", 1)
    return not ending or bool(_WORDED.search(ending))


def _count_up(headers: list[str], found: SideReplicates) -> bool:
    """Whether the numbers run 1, 2, 3 and are no part of the names."""
    for name, places in zip(found.names, found.places, strict=True):
        endings = [headers[at].replace(name, "", 1) for at in places]
        numbers = list(map(int, re.findall(r"\d+", " ".join(endings))))
        coded = endings[0].isdigit() and _CODE.fullmatch(name) and not words.is_analyte(name)
        if coded or _OCCASION.fullmatch(name) or numbers != list(range(1, len(numbers) + 1)):
            return False
    return True


def _are_interchangeable(values: Floats) -> bool:
    """Whether, for most names, the columns follow each other closely and none lies higher than the others."""
    agreeing = []
    for own in values.transpose(1, 0, 2):
        whole = own[np.isfinite(own).all(axis=1)]
        if len(whole) >= _FEWEST_TO_COMPARE:
            deviations = whole - whole.mean(axis=1, keepdims=True)
            close = whole.var(axis=1, ddof=1).mean() <= _MOST_SCATTER * whole.mean(axis=1).var(ddof=1)
            level = len(whole) * np.mean(deviations.mean(axis=0) ** 2) <= _MOST_BIAS * deviations.var(axis=0).mean()
            agreeing.append(close and level)
    return 2 * sum(agreeing) >= len(agreeing)


def _are_alike(values: Floats) -> bool:
    """`values` is samples x names x replicates."""
    shares = np.abs(values / values.mean(axis=2, keepdims=True) - 1)
    return bool(2 * np.count_nonzero(shares < _ALIKE) > np.count_nonzero(np.isfinite(shares)))
