"""What the report says of the differences between classes."""

from typing import Any

import numpy as np

from pcastudio.core.analyses import citations
from pcastudio.core.analyses.permanova import PERMUTATIONS
from pcastudio.core.analyses.results import Analyses
from pcastudio.core.analyses.settings import ClassTest
from pcastudio.core.errors import Error
from pcastudio.core.groups import Group
from pcastudio.core.messages import Message, listing, sentences
from pcastudio.core.scene import Scene
from pcastudio.export.content.analyses.difference_tables import tested_pairs, too_few_to_permute
from pcastudio.export.content.citations import cite
from pcastudio.export.content.kinds import SectionKind
from pcastudio.plots.kinds.analyses.wording import (
    TESTS,
    analyses_of,
    circularity,
    offered,
    permanova_statistics,
    values_used,
    variable_title,
)
from pcastudio.plots.parts.wording import figures

_MOST_NAMED = 5
_METHODS = {
    ClassTest.ANOVA: cite(
        Message("Each variable was compared between the classes by one-way ANOVA, and pairs by the Tukey-Kramer test."),
        citations.TUKEY_KRAMER,
    ),
    ClassTest.WELCH: cite(
        Message("Each variable was compared between the classes by Welch's ANOVA, and pairs by the Games-Howell test."),
        citations.WELCH,
        citations.GAMES_HOWELL,
    ),
    ClassTest.KRUSKAL: cite(
        Message(
            "Each variable was compared between the classes by the Kruskal-Wallis test, corrected for ties, and pairs "
            "by Dunn's test with Bonferroni's correction."
        ),
        citations.KRUSKAL_WALLIS,
        citations.DUNN,
    ),
}


def _by_variable(analyses: Analyses) -> str:
    comparison = analyses.comparison
    p = analyses.deciding_p(comparison.tests)
    count, tested = int(np.sum(p < comparison.alpha)), int(np.count_nonzero(~np.isnan(p)))
    facts: dict[str, Any] = {
        "tested": tested,
        "count": count,
        "test": TESTS[comparison.test],
        "alpha": comparison.alpha,
    }
    if analyses.settings.adjusted:
        said = [
            Message(
                "Of the {tested:,} variables tested, {count:,} differed between the classes "
                "({test}, adjusted p < {alpha:g}).",
                **facts,
            )
        ]
    else:
        said = [
            Message(
                "Of the {tested:,} variables tested, {count:,} differed between the classes ({test}, p < {alpha:g}).",
                **facts,
            ),
            Message(
                "These p values are not adjusted, so about {expected:.2g} such results would be expected if the "
                "classes did not differ at all.",
                expected=comparison.alpha * tested,
            ),
        ]
    if not count:
        return sentences(*said, Message("This does not show that the classes are alike."))
    leading = [variable for variable in analyses.most_different(_MOST_NAMED) if p[variable] < comparison.alpha]
    names = listing(variable_title(comparison.samples.grid, variable) for variable in leading)
    said.append(Message("The evidence was strongest for {names}.", names=names))
    means = comparison.means[leading[0]]
    said.append(
        Message(
            "The mean of {variable} was highest in {highest} ({high}) and lowest in {lowest} ({low}).",
            variable=variable_title(comparison.samples.grid, leading[0]),
            highest=comparison.classes[np.nanargmax(means)],
            high=figures(np.nanmax(means), 4),
            lowest=comparison.classes[np.nanargmin(means)],
            low=figures(np.nanmin(means), 4),
        )
    )
    return sentences(*said)


def _over_all_variables(analyses: Analyses) -> str:
    comparison = analyses.comparison
    try:
        result = comparison.permanova
    except Error as undefined:
        return undefined.message
    statistics = permanova_statistics(result)
    if result.p >= comparison.alpha:
        found = Message(
            "Over all variables, PERMANOVA showed no significant difference between the classes ({statistics}).",
            statistics=statistics,
        )
        return sentences(found, too_few_to_permute(analyses))
    said = [
        Message(
            "Over all variables, the classes differed by PERMANOVA ({statistics}), and accounted for {share:.1f}% of "
            "the variance.",
            statistics=statistics,
            share=100 * result.r2,
        ),
        Message("PERMANOVA responds to a difference in spread as well as in position."),
    ]
    if pairs := [pair for pair in tested_pairs(analyses) if pair.result]:
        said.append(
            Message(
                "Of the {total} pairs of classes, {count} differed (adjusted p < {alpha:g}).",
                total=len(pairs),
                count=sum(pair.p_adjusted < comparison.alpha for pair in pairs),
                alpha=comparison.alpha,
            )
        )
    return sentences(*said, too_few_to_permute(analyses))


def _results(scene: Scene) -> list[str]:
    analyses = analyses_of(scene)
    return [sentences(circularity(analyses), _by_variable(analyses)), _over_all_variables(analyses)]


def _methods(scene: Scene) -> list[str]:
    analyses = analyses_of(scene)
    comparison = analyses.comparison
    said: list[str] = [_METHODS[comparison.test]]
    if analyses.settings.adjusted:
        adjustment = Message("The p values of the variables were adjusted by the Benjamini-Hochberg procedure.")
        said.append(cite(adjustment, citations.BENJAMINI_HOCHBERG))
    said.append(
        Message(
            "The significance level was {alpha:g}; the letters allow for the pairs within a variable, but not for the "
            "number of variables.",
            alpha=comparison.alpha,
        )
    )
    by_variable = sentences(*said, *comparison.counting, values_used(analyses))
    try:
        _ = comparison.permanova
    except Error:
        return [by_variable]
    together = Message(
        "The classes were compared over all variables by PERMANOVA, on the Euclidean distances between the samples, "
        "preprocessed and scaled as for the model, with {permutations} permutations.",
        permutations=PERMUTATIONS,
    )
    said = [cite(together, citations.PERMANOVA)]
    if tested_pairs(analyses):
        pairwise = Message("Each pair of classes was tested likewise, with Benjamini-Hochberg adjustment.")
        said.append(cite(pairwise, citations.BENJAMINI_HOCHBERG))
    return [by_variable, sentences(*said)]


def _figures(scene: Scene) -> list[str]:
    """The volcano plot is for two classes, or for the two that the user chose."""
    analyses = analyses_of(scene)
    of_two = len(analyses.study.class_names) == 2 or any(analyses.settings.pair)
    return ["box-plots", "volcano"] if of_two else ["box-plots"]


SECTIONS = (
    SectionKind(
        key="differences",
        title=Message("Differences between the classes"),
        summary=Message("Means with significance letters, tests of each variable, box plots and PERMANOVA."),
        group=Group.DIFFERENCES,
        results=_results,
        methods=_methods,
        figures=_figures,
        tables=("class-means", "descriptives", "class-tests", "permanova"),
        available=offered(lambda analyses: analyses.can_compare),
    ),
)
