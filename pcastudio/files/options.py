"""The import choices, declared once for Python, the command line and the preview."""

import argparse
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, Literal

from pcastudio.core.errors import Error

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".xlsb", ".ods")
TABLE_SUFFIXES = (*WORKBOOK_SUFFIXES, ".csv", ".tsv", ".tab", ".txt", ".dat", ".prn")
SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", "space": " "}
NONE = "none"
# The keywords of `read` that describe a model, and are no choices of the user.
OF_THE_MODEL = ("expected", "onto", "fitted_on")


@dataclass(frozen=True)
class Option:
    name: str
    help: str
    choices: tuple[str, ...] = ()
    many: bool = False  # takes a list, or one item
    source: Literal["table", "spectra", "any"] = "table"

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")


_YES_NO = ("yes", "no")
OPTIONS = {
    option.name: option
    for option in (
        Option("sheet", "the sheet's name or number; several are joined, with the sheet name as class", many=True),
        Option("range", "the cells that hold the table and its headers, such as A4:O34"),
        Option("orientation", "whether each sample is a row or a column", ("rows", "columns")),
        Option("header", "the row that holds the variable names, or none"),
        Option("samples", "the rows that are samples, such as 3:29,34:61"),
        Option("names", "the column of sample names, by header or letter, or none"),
        Option("classes", "the column of classes, by header or letter, or none"),
        Option("details", "another sheet that lists the samples by name, with their classes and other facts, or none"),
        Option("variables", "columns that are variables whatever they look like, such as pH or C:F", many=True),
        Option("information", "columns kept for colouring and grouping, outside the PCA", many=True),
        Option("ignore", "columns to leave out altogether", many=True),
        Option("fill_down", "whether a class or name written once holds for the blank cells below it", _YES_NO),
        Option("duplicates", "of columns with the same header, keep all or only the first", ("keep", "first")),
        Option("text_cells", "what stands for cells such as <0.01 or n.d.", ("missing", "zero", "half"), source="any"),
        Option("blanks", "what an empty cell means", ("missing", "zero"), source="any"),
        Option(
            "annotated", "how to read cells such as 12%, 5 mg/L or >100", ("number", "fraction", "text"), source="any"
        ),
        Option("formulas", "what stands for formulas with no saved value", ("missing", "zero")),
        Option("missing_code", "a number that stands for a missing value, such as -999, or none", source="any"),
        Option("separator", f"what parts the columns of a text file: {', '.join(SEPARATORS)} or a character"),
        Option("decimal", "the decimal mark, which settles numbers such as 1,234", (".", ",")),
        Option("encoding", "the encoding of a text file, such as cp1251 or shift_jis", source="any"),
        Option("spectrum", "whether numeric headers are the axis of a spectrum", _YES_NO),
        Option("axis_unit", "the unit of a spectrum's axis, such as nm, cm-1 or ppm", source="any"),
        Option("classes_from", "for spectrum files: folder, none, or name:N for a part of the name", source="spectra"),
        Option("block", "for spectrum files: which block or array to read", source="spectra"),
    )
}


def checked(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options that are set, each as text or a list of texts. Raises Error for an unknown name or a bad value."""
    result: dict[str, Any] = {}
    for name, value in options.items():
        if name not in OPTIONS:
            close = get_close_matches(name, OPTIONS, 1)
            hint = f"Did you mean {close[0]}?" if close else f"The choices are {', '.join(OPTIONS)}."
            raise Error(f"There is no import choice called {name}. {hint}")
        option = OPTIONS[name]
        if value is None:
            continue
        if not option.many:
            result[name] = _as_text(option, value)
        elif items := [_as_text(option, item) for item in (value if isinstance(value, list | tuple) else [value])]:
            result[name] = items
    return result


def _as_text(option: Option, value: object) -> str:
    if isinstance(value, bool) and option.choices == _YES_NO:
        return "yes" if value else "no"
    if value is False and option.name in ("header", "names", "classes", "details"):
        return NONE
    if isinstance(value, bool) or not isinstance(value, str | int | float) or value == "":
        raise Error(f"The import choice {option.name} cannot be {value!r}. It is {option.help}.")
    if option.choices and value not in option.choices:
        allowed = " or ".join(map(repr, option.choices))
        raise Error(f"The import choice {option.name} must be {allowed}, not {value!r}.")
    return str(value)


def add_import_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("import choices", "With samples in columns, read row for column and the reverse.")
    for option in OPTIONS.values():
        group.add_argument(
            option.flag,
            dest=f"import_{option.name}",
            action="append" if option.many else "store",
            choices=option.choices or None,
            metavar=None if option.choices else option.name.upper(),
            help=option.help.replace("%", "%%") + (" (may be repeated)" if option.many else ""),
        )


def import_options(namespace: argparse.Namespace) -> dict[str, Any]:
    """The keywords for `read` that the command line gave."""
    return {name: value for name in OPTIONS if (value := getattr(namespace, f"import_{name}", None)) is not None}
