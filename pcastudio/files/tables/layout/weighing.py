"""Which way to read a sheet: whole readings are weighed by their clues, and a close call is asked."""

from collections.abc import Sequence
from dataclasses import dataclass

from pcastudio.core.data.roles.inquiry import Inquiry
from pcastudio.core.errors import Answer, Error
from pcastudio.core.messages import Message, sentences
from pcastudio.files.tables.layout import clues, notices
from pcastudio.files.tables.layout.clues import Clue, Orientation, Seen
from pcastudio.files.tables.layout.edges import Edges
from pcastudio.files.tables.layout.long_clues import WIDE_OR_LONG
from pcastudio.files.tables.layout.long_form import ResultList, could_be_long
from pcastudio.files.tables.layout.survey import Survey

# What a row per sample has in its favour before any clue, as most tables are so.
_HEAD_START_OVER_COLUMNS = 1
_HEAD_START_OVER_LONG = 3
_CLOSE = 2
_FAINT = 3  # clues that weigh less than this in all raise no question


@dataclass(frozen=True)
class _Weighed:
    """The clues that hold for a rival of the reading with a row per sample."""

    weight: int
    lead: int  # over that reading
    decisive: bool
    reasons: Message


def _weigh(table: Sequence[Clue[Seen]], seen: Seen, head_start: int, least: int = 0) -> _Weighed:
    """A rival that weighs less than `least` has lost, whatever speaks for the rows."""
    rival = [clue for clue in table if clue.favours is not Orientation.ROWS and clue.holds(seen)]
    weight, against = sum(clue.weight for clue in rival), head_start
    if weight >= least:
        against += sum(clue.weight for clue in table if clue.favours is Orientation.ROWS and clue.holds(seen))
    reasons = sentences(*dict.fromkeys(clue.reason() for clue in rival if clue.reason))
    return _Weighed(weight, weight - against, any(clue.weight >= clues.DECISIVE for clue in rival), reasons)


def as_result_list(edges: Edges, found: Survey, inquiry: Inquiry) -> ResultList | None:
    """The sheet as a list of results, if it is best read so or the user says that it is."""
    options = inquiry.options
    chosen = options.get("orientation") or (Orientation.LONG if options.keys() & {"analytes", "values"} else None)
    if chosen == Orientation.LONG:
        results = ResultList(edges.grid, found, inquiry)
        if results.pivot is None:
            raise Error(
                Message(
                    "A list of results needs a column each of samples, analytes and values. "
                    "Say which they are (the import choices names, analytes and values)."
                )
            )
        return results
    if chosen or not could_be_long(edges.grid, found) or clues.model_variables_across(edges) or edges.blocks:
        return None
    try:
        results = ResultList(edges.grid, found, inquiry)
        pivot = results.pivot
    except Error:  # the choices may be meant for another reading
        return None
    if pivot is None:
        return None
    weighed = _weigh(WIDE_OR_LONG, (results, pivot), _HEAD_START_OVER_LONG)
    if (
        not weighed.decisive
        and clues.model_variables_down(edges)
        and results.levels(pivot.analytes) == results.columns.count
    ):
        return None
    columns = results.columns
    analytes = columns.titles(pivot.variables)
    long = Answer(notices.COLUMN_PER(analytes=analytes), {"orientation": Orientation.LONG.value})
    rows = Answer(notices.EACH_ROW(), {"orientation": Orientation.ROWS.value})
    if weighed.lead <= 0:
        if weighed.lead > -_CLOSE and weighed.weight >= _FAINT:
            inquiry.ask(notices.PROBABLY_NOT_LONG(analytes=analytes), rows, long)
        return None
    text = notices.PIVOTED(analytes=analytes, names=columns.titles(pivot.samples), values=columns.title(pivot.values))
    if weighed.decisive:
        inquiry.tell(text)
    else:
        inquiry.ask(text, long, rows)
    return results


def samples_are_columns(edges: Edges, inquiry: Inquiry) -> bool:
    if chosen := inquiry.options.get("orientation"):
        return bool(chosen == Orientation.COLUMNS)
    by_model = _weigh(clues.OF_THE_MODEL, edges, 0)
    if by_model.lead or not edges.is_table:
        return by_model.lead > 0
    weighed = _weigh(clues.ROWS_OR_COLUMNS, edges, _HEAD_START_OVER_COLUMNS, _FAINT)
    rows = Answer(notices.EACH_ROW(), {"orientation": Orientation.ROWS.value})
    columns = Answer(notices.EACH_COLUMN(), {"orientation": Orientation.COLUMNS.value})
    if weighed.weight < _FAINT or weighed.lead < -_CLOSE:
        return False
    if weighed.lead <= 0:
        inquiry.ask(notices.PROBABLY_ROWS(reasons=weighed.reasons), rows, columns)
        return False
    if weighed.decisive and weighed.lead > _CLOSE:
        inquiry.tell(notices.IN_COLUMNS())
    else:
        inquiry.ask(notices.PROBABLY_COLUMNS(reasons=weighed.reasons), columns, rows)
    return True
