"""The import choices, declared once for Python, the command line and the preview."""

import argparse
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, Literal

from pcastudio.core.data.roles.inquiry import NONE
from pcastudio.core.errors import Error
from pcastudio.core.messages import Joint, Message, listing, say, sentences, tr

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".xlsb", ".ods")
TABLE_SUFFIXES = (*WORKBOOK_SUFFIXES, ".csv", ".tsv", ".tab", ".txt", ".dat", ".prn")
SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", "space": " "}
# The keywords of `read` that describe a model, and are no choices of the user.
_OF_THE_MODEL = ("expected", "onto", "fitted_on")
# The choices that name rows or columns, and so mean nothing in another sheet or orientation.
BOUND_TO_PLACES = ("header", "samples", "names", "classes", "variables", "information", "ignore", "analytes", "values")


@dataclass(frozen=True)
class Option:
    name: str
    help: Message
    choices: tuple[str, ...] = ()
    many: bool = False  # takes a list, or one item
    source: Literal["table", "any"] = "table"

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")


_YES_NO = ("yes", "no")
_DECLARED = (
    Option(
        "sheet", Message("The sheet's name or number. Several are joined, with the sheet name as class."), many=True
    ),
    Option("range", Message("The cells that hold the table and its headers, such as A4:O34.")),
    Option(
        "orientation",
        Message("Whether each sample is a row, a column, or many rows of a long list of results."),
        choices=("rows", "columns", "long"),
    ),
    Option("header", Message("The row that holds the variable names, or none.")),
    Option("samples", Message("The rows that are samples, such as 3:29,34:61.")),
    Option(
        "names", Message("The column of sample names, by header or letter, or none. A long table may have several.")
    ),
    Option("classes", Message("The column of classes, by header or letter, or none.")),
    Option(
        "classes_from",
        Message("Classes from the names: name (without its number), name:N (its Nth part), folder or none."),
        source="any",
    ),
    Option("na_class", Message("Whether NA in the column of classes is a class."), choices=_YES_NO),
    Option(
        "misspelt",
        Message("Whether a rare class that is one letter from a common one is kept or merged with it."),
        choices=("keep", "merge"),
    ),
    Option(
        "details", Message("Another sheet that lists the samples by name, with their classes and other facts, or none.")
    ),
    Option("variables", Message("Columns that are variables whatever they look like, such as pH or C:F."), many=True),
    Option("information", Message("Columns kept for colouring and grouping, outside the model."), many=True),
    Option("ignore", Message("Columns to leave out altogether."), many=True),
    Option("analytes", Message("In a long table, the column, or columns, that say what each row measured.")),
    Option("values", Message("In a long table, the column of results.")),
    Option(
        "repeats",
        Message("In a long table, what to do with several results for one sample and analyte."),
        choices=("mean", "keep", "first"),
    ),
    Option("controls", Message("Whether blanks and quality controls are read as samples."), choices=("keep", "drop")),
    Option(
        "fill_down",
        Message("Whether a class or name written once holds for the blank cells below it."),
        choices=_YES_NO,
    ),
    Option(
        "duplicates",
        Message("Of a variable's several columns, keep all, keep the first, or read them as replicates."),
        choices=("keep", "first", "replicates"),
    ),
    Option(
        "text_cells",
        Message("What stands for cells such as <0.01 or n.d."),
        choices=("half", "missing", "zero"),
        source="any",
    ),
    Option(
        "detection_limits",
        Message("A variable's detection limit, such as Pb=0.01. Half of it stands for its cells below the limit."),
        many=True,
        source="any",
    ),
    Option("blanks", Message("What an empty cell means."), choices=("missing", "zero"), source="any"),
    Option(
        "annotated",
        Message("How to read cells such as 12%, 5 mg/L or >100."),
        choices=("number", "fraction", "text"),
        source="any",
    ),
    Option("brackets", Message("How to read numbers in brackets, such as (0.30)."), choices=("negative", "text")),
    Option("formulas", Message("What stands for formulas with no saved value."), choices=("missing", "zero")),
    Option("missing_code", Message("A number that stands for a missing value, such as -999, or none."), source="any"),
    Option(
        "separator", Message("What parts the columns of a text file: tab, semicolon, comma, bar, space or a character.")
    ),
    Option("decimal", Message("The decimal mark, which settles numbers such as 1,234."), choices=(".", ",")),
    Option("encoding", Message("The encoding of a text file, such as cp1251 or shift_jis."), source="any"),
    Option("spectrum", Message("Whether numeric headers are the axis of a spectrum."), choices=_YES_NO),
    Option("axis_unit", Message("The unit of a spectrum's axis, such as nm, cm-1 or ppm."), source="any"),
    Option(
        "block",
        Message("Which block or array of a spectrum file to read, or which measure of a table, such as Peak height."),
        source="any",
    ),
)
OPTIONS = {option.name: option for option in _DECLARED}


def checked(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options that are set, each as text or a list of texts. Raises Error for an unknown name or a bad value."""
    result: dict[str, Any] = {}
    for name, value in options.items():
        option = _option(name)
        if value is None:
            continue
        if not option.many:
            result[name] = _as_text(option, value)
        elif items := [_as_text(option, item) for item in _items(option, value)]:
            result[name] = items
    return result


def _option(name: str) -> Option:
    if name in OPTIONS:
        return OPTIONS[name]
    if close := get_close_matches(name, OPTIONS, 1):
        hint = Message("Did you mean {name}?", name=close[0])
    else:
        hint = Message("The choices are {names}.", names=listing(OPTIONS, len(OPTIONS)))
    raise Error(sentences(Message("There is no import choice called {name}.", name=name), hint))


def _items(option: Option, value: Any) -> list[Any]:
    if isinstance(value, Mapping) and option.name == "detection_limits":
        return [f"{variable}={limit}" for variable, limit in value.items()]
    return list(value) if isinstance(value, list | tuple) else [value]


def _as_text(option: Option, value: object) -> str:
    if isinstance(value, bool) and option.choices == _YES_NO:
        return "yes" if value else "no"
    if value is False and option.name in ("header", "names", "classes", "details"):
        return NONE
    if isinstance(value, bool) or not isinstance(value, str | int | float) or value == "":
        refusal = Message("The import choice {name} cannot be {given}.", name=option.name, given=repr(value))
        raise Error(sentences(refusal, option.help))
    if option.choices and value not in option.choices:
        raise Error(
            Message(
                "The import choice {name} must be {allowed}, not {given}.",
                name=option.name,
                allowed=listing(map(repr, option.choices), joint=Joint.OR),
                given=repr(value),
            )
        )
    return str(value)


def swapped(options: Mapping[str, Any], orientation: str) -> dict[str, Any]:
    """The options that read a table the other way round. `orientation` is that of the Dataset that they gave."""
    kept = {name: value for name, value in options.items() if name not in BOUND_TO_PLACES}
    return kept | {"orientation": "columns" if orientation == "rows" else "rows"}


def add_import_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(
        tr("import choices"), tr("With samples in columns, read row for column and the reverse.")
    )
    for option in OPTIONS.values():
        text = sentences(option.help, Message("It may be repeated.")) if option.many else option.help
        group.add_argument(
            option.flag,
            dest=f"import_{option.name}",
            action="append" if option.many else "store",
            choices=option.choices or None,
            metavar=None if option.choices else option.name.upper(),
            help=say(text).replace("%", "%%"),
        )


def import_options(namespace: argparse.Namespace) -> dict[str, Any]:
    """The keywords for `read` that the command line gave."""
    return {name: value for name in OPTIONS if (value := getattr(namespace, f"import_{name}", None)) is not None}


def model_and_choices(options: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The keywords of `read` that describe the model, and the import choices."""
    of_model = {key: value for key, value in options.items() if key in _OF_THE_MODEL}
    return of_model, {key: value for key, value in options.items() if key not in of_model}
