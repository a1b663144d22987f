from dataclasses import replace

import pytest

from pcastudio.gui.widgets.file_list import FileList
from tests.driving import drop, settle
from tests.synthetic import assays, write_table


@pytest.mark.parametrize("name", ["W1", "2027-01-04 batch 7 内蒙古固阳"])
def test_names_and_verdicts_are_whole_and_no_number_is_cut(trained, tmp_path, name):
    test = assays(40, seed=1)
    values = test.values.copy()
    values[0, 0] += 50
    drop(trained, write_table(replace(test, values=values, samples=(name, *test.samples[1:])), tmp_path / "test.csv"))
    table = trained.prediction_panel.table
    assert [table.model().index(0, column).data() for column in (0, 1)] == [name, "none of these"]
    assert "Outside" not in table.sheet.titles
    for column in (0, 1):
        assert table.columnWidth(column) >= table.sizeHintForColumn(column)
    edges = [table.columnViewportPosition(column) for column in range(2, table.model().columnCount())]
    assert table.viewport().width() in edges


def test_the_file_that_the_sentence_is_about_is_in_view(trained, tmp_path):
    trained.opening.add_tests([write_table(assays(3, seed=day), tmp_path / f"day{day}.csv") for day in range(1, 10)])
    settle(trained)
    files = trained.findChild(FileList)
    assert files.currentItem().text() == "day9.csv"
    assert files.viewport().rect().contains(files.visualItemRect(files.currentItem()).center())
