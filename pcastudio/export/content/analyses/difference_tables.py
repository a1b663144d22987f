"""Tables of the differences between classes."""

import math
from dataclasses import replace
from itertools import combinations

import numpy as np

from pcastudio.core.analyses.comparison import MOST_CLASSES_PAIRED, PairResult
from pcastudio.core.analyses.letters import pair_p_values
from pcastudio.core.analyses.permanova import PERMUTATIONS
from pcastudio.core.analyses.results import Analyses
from pcastudio.core.analyses.settings import TITLES, ClassTest
from pcastudio.core.analyses.univariate import VariableTests
from pcastudio.core.analyses.volcano import Contrast
from pcastudio.core.errors import Error
from pcastudio.core.groups import Group
from pcastudio.core.messages import Message, sentences
from pcastudio.core.scene import Scene
from pcastudio.core.table import Cell, Column, Table, table_of
from pcastudio.export.content.analyses.columns import (
    CLASS,
    MOST_ON_A_PAGE,
    P_ADJUSTED,
    SHOWN_OF_MANY,
    VARIABLE,
    Cells,
    P,
    require_page,
)
from pcastudio.export.content.kinds import TableKind
from pcastudio.plots.kinds.analyses.wording import (
    PAIR_TESTS,
    TESTS,
    analyses_of,
    circularity,
    how_compared,
    letters_meaning,
    offered,
    scaled_values,
)
from pcastudio.plots.parts.wording import typeset

_DESCRIPTIVES = Message("Descriptive statistics of each class")
_ADJUSTMENT = Message("Adjusted p: by Benjamini-Hochberg, across the variables.")
_MOST_CELLS = 200_000  # of a table with a row or a cell for every variable and class or pair
_PAIR_TITLES = {
    ClassTest.ANOVA: Message("p values of Tukey's test for each pair of classes"),
    ClassTest.WELCH: Message("p values of the Games-Howell test for each pair of classes"),
    ClassTest.KRUSKAL: Message("p values of Dunn's test for each pair of classes, with Bonferroni's correction"),
}


def _p_columns(analyses: Analyses, tests: VariableTests) -> Cells:
    return {P: tests.p, P_ADJUSTED: tests.p_adjusted} if analyses.settings.adjusted else {P: tests.p}


def _note(analyses: Analyses, *first: str) -> str:
    adjustment = _ADJUSTMENT if analyses.settings.adjusted else ""
    return sentences(*first, adjustment, how_compared(analyses))


def _means_and_sds(means: list[float], sds: list[float], letters: dict[str, str]) -> list[str | None]:
    """One variable's cells, with the decimals that give the typical deviation two figures."""
    spreads = sorted(sd for sd in sds if sd > 0)
    size = (
        spreads[len(spreads) // 2] if spreads else max((abs(mean) / 10 for mean in means if abs(mean) > 0), default=1)
    )
    decimals = max(2 if size < 100 else 0, 1 - math.floor(math.log10(size)))
    form = f"z.{decimals}f" if decimals <= 6 and size < 1e5 else ".2e"
    cells: list[str | None] = []
    for mean, sd, letter in zip(means, sds, letters.values(), strict=True):
        text = " ± ".join(typeset(f"{number:{form}}") for number in (mean, sd) if not math.isnan(number))
        cells.append(None if math.isnan(mean) else f"{text} {letter}".rstrip())
    return cells


def means_table(scene: Scene) -> Table:
    analyses = analyses_of(scene)
    comparison = analyses.comparison
    rows = list(map(_means_and_sds, comparison.means.tolist(), comparison.sds.tolist(), comparison.letters))
    sizes = np.bincount(comparison.samples.class_codes + 1)[1:]
    columns: Cells = {VARIABLE: comparison.variables}
    for name, size, cells in zip(comparison.classes, sizes.tolist(), zip(*rows, strict=True), strict=True):
        columns[Column(f"class_{name}", Message("{name} (n = {size:,})", name=name, size=size))] = cells
    columns[P_ADJUSTED if analyses.settings.adjusted else P] = analyses.deciding_p(comparison.tests)
    said = [Message("Mean ± SD."), letters_meaning(analyses), Message("Test: {test}.", test=TESTS[comparison.test])]
    if (comparison.counts < sizes).any():
        said.append(Message("Where values are missing, n is smaller."))
    return table_of(Message("Means of the classes, with significance letters"), columns, note=_note(analyses, *said))


def _most_different(scene: Scene, table: Table) -> list[Table]:
    """A table with a row per variable, cut to a page."""
    if len(table.rows) <= MOST_ON_A_PAGE:
        return [table]
    shown = analyses_of(scene).most_different(SHOWN_OF_MANY)
    cut = Message(
        "Of {total:,} variables, {count} with the lowest p are shown.", total=len(table.rows), count=len(shown)
    )
    return [replace(table, rows=tuple(table.rows[row] for row in shown), note=sentences(cut, table.note))]


def _require_room(cells: int) -> None:
    if cells > _MOST_CELLS:
        raise Error(
            Message(
                "This table would have {count:,} results, and can hold {most:,}. Exclude variables or classes.",
                count=cells,
                most=_MOST_CELLS,
            )
        )


def descriptive_table(scene: Scene) -> Table:
    analyses = analyses_of(scene)
    comparison = analyses.comparison
    _require_room(len(comparison.variables) * len(comparison.classes))
    summary = comparison.summary
    cv = Column(
        "cv", Message("CV (%)"), percent=True, tip=Message("The SD as a share of the mean, where that is positive.")
    )
    columns = {
        VARIABLE: [name for name in comparison.variables for _ in comparison.classes],
        CLASS: comparison.classes * len(comparison.variables),
        Column("n", "n"): summary.counts.ravel(),
        Column("mean", Message("Mean")): summary.means.ravel(),
        Column("sd", Message("SD")): summary.sds.ravel(),
        cv: (100 * summary.sds / np.where(summary.means > 0, summary.means, np.nan)).ravel(),
        Column("minimum", Message("Min.")): summary.lowest.ravel(),
        Column("maximum", Message("Max.")): summary.highest.ravel(),
        Column("letters", Message("Letters")): [text for row in comparison.letters for text in row.values()],
    }
    note = sentences(letters_meaning(analyses), how_compared(analyses))
    return table_of(_DESCRIPTIVES, columns, note=note)


def _descriptives_for_page(scene: Scene) -> list[Table]:
    require_page(_DESCRIPTIVES, analyses_of(scene).comparison.counts.size)
    return [descriptive_table(scene)]


def tests_table(scene: Scene) -> Table:
    analyses = analyses_of(scene)
    comparison = analyses.comparison
    tests = comparison.tests
    columns: Cells = {VARIABLE: comparison.variables}
    if comparison.test is ClassTest.KRUSKAL:
        columns[Column("statistic", "H", decimals=3)] = tests.statistic
        columns[Column("df1", Message("df"), decimals=0)] = tests.df1
    else:
        columns[Column("statistic", "F", decimals=3)] = tests.statistic
        columns[Column("df1", Message("df1"), decimals=0)] = tests.df1
        columns[Column("df2", Message("df2"), decimals=2 if comparison.test is ClassTest.WELCH else 0)] = tests.df2
    title = Message("{test} of each variable", test=TITLES[comparison.test])
    return table_of(title, columns | _p_columns(analyses, tests), note=_note(analyses))


def _versus(first: str, second: str) -> Message:
    return Message("{first} vs {second}", first=first, second=second)


def pairs_table(scene: Scene) -> Table:
    analyses = analyses_of(scene)
    comparison = analyses.comparison
    pairs = list(combinations(comparison.classes, 2))
    _require_room(len(comparison.variables) * len(pairs))
    p = np.where(np.isnan(comparison.p)[:, None], np.nan, pair_p_values(comparison.tests))
    columns: Cells = {VARIABLE: comparison.variables}
    for place, pair in enumerate(pairs):
        columns[Column(f"pair_{place}", _versus(*pair), p_value=True)] = p[:, place]
    return table_of(_PAIR_TITLES[comparison.test], columns, note=sentences(how_compared(analyses)))


def difference_column(contrast: Contrast) -> Column:
    title = Message("Difference of means ({other} − {control})", other=contrast.other, control=contrast.control)
    return Column("difference", title)


def fold_change_column(contrast: Contrast) -> Column:
    title = Message("Fold change ({other} / {control})", other=contrast.other, control=contrast.control)
    return Column("fold_change", title, tip=Message("The ratio of the two means, before any logarithm is taken."))


def fold_change_table(scene: Scene) -> Table:
    analyses = analyses_of(scene)
    contrast, comparison = analyses.contrast, analyses.comparison
    columns: Cells = {
        VARIABLE: comparison.variables,
        difference_column(contrast): contrast.differences,
    }
    if contrast.fold_changes is not None:
        columns[fold_change_column(contrast)] = contrast.fold_changes
        columns[Column("log2_fold_change", Message("log₂ fold change"), decimals=3)] = np.log2(contrast.fold_changes)
    title = Message("{other} against {control}", other=contrast.other, control=contrast.control)
    note = _note(analyses, Message("Test: {test}.", test=PAIR_TESTS[comparison.test]))
    return table_of(title, columns | _p_columns(analyses, contrast.tests), note=note)


def permanova_table(scene: Scene) -> Table:
    analyses = analyses_of(scene)
    comparison = analyses.comparison
    columns = (
        Column("comparison", Message("Comparison")),
        Column("df1", Message("df1")),
        Column("df2", Message("df2")),
        Column("f", Message("Pseudo-F"), decimals=3),
        Column("r2", "R²", decimals=3, tip=Message("The share of the variance that lies between the classes.")),
        P,
        P_ADJUSTED,
    )
    overall = comparison.permanova
    rows: list[tuple[Cell, ...]] = [
        (Message("All classes"), overall.df1, overall.df2, overall.f, overall.r2, overall.p, None)
    ]
    said = [
        Message("Euclidean distances; {permutations} permutations.", permutations=PERMUTATIONS),
        circularity(analyses),
    ]
    if not (pairs := tested_pairs(analyses)):
        if len(comparison.classes) > 2:
            said.append(Message("The classes are too many to compare in pairs."))
        note = sentences(*said, too_few_to_permute(analyses), scaled_values(analyses, comparison.samples))
        return Table("PERMANOVA", columns[:-1], (rows[0][:-1],), note)
    for pair in pairs:
        if found := pair.result:
            rows.append((_versus(*pair.classes), found.df1, found.df2, found.f, found.r2, found.p, pair.p_adjusted))
    said.append(Message("Adjusted p: by Benjamini-Hochberg, across the pairs."))
    if len(rows) <= len(pairs):
        said.append(Message("A pair is left out where neither class has samples that differ."))
    return Table(
        "PERMANOVA",
        columns,
        tuple(rows),
        sentences(*said, too_few_to_permute(analyses), scaled_values(analyses, comparison.samples)),
    )


def _permanova_for_page(scene: Scene) -> list[Table]:
    try:
        table = permanova_table(scene)
    except Error:  # the paragraph gives the reason
        return []
    if len(table.rows) <= MOST_ON_A_PAGE:
        return [table]
    return [replace(table, rows=table.rows[:1], note=sentences(Message("The pairs are in the workbook."), table.note))]


def tested_pairs(analyses: Analyses) -> tuple[PairResult, ...]:
    """None for two classes, where the pair is the whole, and none for very many."""
    comparison = analyses.comparison
    return comparison.permanova_pairs if 2 < len(comparison.classes) <= MOST_CLASSES_PAIRED else ()


def too_few_to_permute(analyses: Analyses) -> str:
    comparison = analyses.comparison
    results = [comparison.permanova, *(pair.result for pair in tested_pairs(analyses) if pair.result)]
    least = max(result.least_p for result in results)
    if least < comparison.alpha:
        return ""
    return Message(
        "The smallest classes have so few samples that permuting them cannot give a p much below {least:.2g}, "
        "however different they are.",
        least=least,
    )


_COMPARED = offered(lambda analyses: analyses.can_compare)
TABLES = (
    TableKind(
        key="class-means",
        title=Message("Means and letters"),
        summary=Message("Mean ± SD of each class, with letters that show which classes differ."),
        group=Group.DIFFERENCES,
        make=means_table,
        available=_COMPARED,
        for_page=lambda scene: _most_different(scene, means_table(scene)),
    ),
    TableKind(
        key="descriptives",
        title=Message("Descriptive statistics"),
        summary=Message("n, mean, SD, CV and range of each variable in each class."),
        group=Group.DIFFERENCES,
        make=descriptive_table,
        available=_COMPARED,
        for_page=_descriptives_for_page,
    ),
    TableKind(
        key="class-tests",
        title=Message("Tests of each variable"),
        summary=Message("ANOVA, Welch's or the Kruskal-Wallis test of whether the classes differ in each variable."),
        group=Group.DIFFERENCES,
        make=tests_table,
        available=_COMPARED,
        for_page=lambda scene: _most_different(scene, tests_table(scene)),
    ),
    TableKind(
        key="class-pairs",
        title=Message("Pairs of classes"),
        summary=Message("The p values behind the letters."),
        group=Group.DIFFERENCES,
        make=pairs_table,
        available=offered(lambda analyses: analyses.can_compare and len(analyses.study.class_names) > 2),
    ),
    TableKind(
        key="fold-changes",
        title=Message("Fold changes"),
        summary=Message("The numbers behind the volcano plot."),
        group=Group.DIFFERENCES,
        make=fold_change_table,
        available=_COMPARED,
    ),
    TableKind(
        key="permanova",
        title=Message("PERMANOVA"),
        summary=Message("Whether the classes differ over all variables together, overall and in pairs."),
        group=Group.DIFFERENCES,
        make=permanova_table,
        available=_COMPARED,
        for_page=_permanova_for_page,
    ),
)
