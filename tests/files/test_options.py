import argparse
from pathlib import Path

import pytest

from pcastudio.core.errors import Error
from pcastudio.files.options import OPTIONS, add_import_arguments, checked, import_options


def test_the_command_line_gives_the_keywords_of_read():
    parser = argparse.ArgumentParser()
    add_import_arguments(parser)
    arguments = parser.parse_args(["--sheet", "A", "--sheet", "B", "--text-cells", "half", "--classes-from", "name:2"])
    assert import_options(arguments) == {"sheet": ["A", "B"], "text_cells": "half", "classes_from": "name:2"}
    assert all(option.flag in parser.format_help() for option in OPTIONS.values())


def test_values_may_be_given_in_their_natural_type():
    given = {"header": 4, "names": False, "spectrum": True, "ignore": "pH", "sheet": None, "variables": []}
    assert checked(given) == {"header": "4", "names": "none", "spectrum": "yes", "ignore": ["pH"]}


@pytest.mark.parametrize(
    ("options", "words"),
    [({"sheets": "A"}, "Did you mean sheet"), ({"blanks": "0"}, "'missing' or 'zero'"), ({"range": [1]}, "cannot be")],
)
def test_bad_choices_are_explained(options, words):
    with pytest.raises(Error, match=words):
        checked(options)


def test_the_manual_lists_every_choice():
    manual = (Path(__file__).parents[2] / "docs" / "importing.md").read_text(encoding="utf-8")
    assert [name for name in OPTIONS if f"| `{name}`" not in manual] == []
