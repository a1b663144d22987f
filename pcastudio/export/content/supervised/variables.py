"""The variables that tell the classes apart, and the coefficients of any supervised model."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pcastudio.core.analyses.results import Analyses
from pcastudio.core.analyses.univariate import Summary
from pcastudio.core.groups import Group
from pcastudio.core.latent.supervision import SIGNIFICANT, VIP_VARIANTS, VipVariant
from pcastudio.core.messages import Message, listing, sentences
from pcastudio.core.numerics.arrays import Floats, Ints, pick
from pcastudio.core.scene import Scene
from pcastudio.core.table import Column, Table, table_of
from pcastudio.export.content.analyses.difference_tables import difference_column, fold_change_column
from pcastudio.export.content.citations import cite
from pcastudio.export.content.kinds import SectionKind, TableKind
from pcastudio.export.content.supervised import methods
from pcastudio.export.content.supervised.discriminant import is_discriminant
from pcastudio.export.content.tables.model import variable_columns
from pcastudio.plots.kinds.analyses.wording import TESTS

_MOST_ON_PAGE, _MOST_NAMED = 30, 5
_VIP_SOURCES = {VipVariant.WEIGHTS: methods.PLS, VipVariant.PREDICTIVE: methods.OPLS_VIP}
_CRITERION = Message("A marker has a VIP above 1 and a Benjamini-Hochberg adjusted p below 0.05.")
_UNTESTED = Message("Fold changes and p values need the training table, which a model file does not hold.")


@dataclass(frozen=True, eq=False)
class _Markers:
    order: Ints  # every variable, by falling VIP
    p_adjusted: Floats | None
    vip: Floats

    @staticmethod
    def of(scene: Scene) -> "_Markers":
        vip, analyses = scene.model.vip, _tested(scene)
        assert vip is not None
        return _Markers(np.argsort(-vip, kind="stable"), analyses.comparison.p_adjusted if analyses else None, vip)

    @property
    def confirmed(self) -> Ints:
        if self.p_adjusted is None:
            return self.order[:0]
        return self.order[((self.vip > 1) & (self.p_adjusted < SIGNIFICANT))[self.order]]


def _tested(scene: Scene) -> Analyses | None:
    """The analyses of the values that the model sees."""
    analyses = scene.analyses
    return analyses and replace(analyses, settings=replace(analyses.settings, as_measured=False))


def _test_used(analyses: Analyses) -> Message:
    return Message("Each variable was also tested alone ({test}).", test=TESTS[analyses.settings.test])


def _differences(analyses: Analyses) -> dict[Column, Any]:
    comparison = analyses.comparison
    highest = pick(comparison.classes, np.nan_to_num(comparison.means, nan=-np.inf).argmax(axis=1))
    columns: dict[Column, Any] = {Column("highest", Message("Highest in")): highest}
    if len(comparison.classes) == 2:
        contrast = analyses.contrast
        ratio, ratios = fold_change_column(contrast), contrast.fold_changes
        if ratios is None:
            columns[difference_column(contrast)] = contrast.differences
    else:
        ratio, ratios = Column("fold_change", Message("Fold change (highest / lowest)")), _widest_ratios(analyses)
    if ratios is not None:
        columns[ratio] = ratios
    columns[Column("p", "p", p_value=True)] = comparison.p
    columns[Column("p_adjusted", Message("Adjusted p"), p_value=True)] = comparison.p_adjusted
    return columns


def _widest_ratios(analyses: Analyses) -> Floats | None:
    amounts = analyses.study.before_logarithm
    if amounts.grid.names != analyses.comparison.variables or np.any(amounts.values < 0):
        return None
    means = Summary.of(amounts.values, amounts.class_codes).means
    lowest = np.fmin.reduce(means, axis=1)
    return np.fmax.reduce(means, axis=1) / np.where(lowest > 0, lowest, np.nan)


def markers_table(scene: Scene) -> Table:
    model, analyses, markers = scene.model, _tested(scene), _Markers.of(scene)
    supervision = model.latent.supervision
    assert supervision and supervision.vip_variant
    columns = variable_columns(model) | {Column("vip", "VIP", decimals=2): markers.vip}
    told = [VIP_VARIANTS[supervision.vip_variant]]
    if analyses:
        is_marker = np.isin(np.arange(len(markers.vip)), markers.confirmed)
        columns |= _differences(analyses) | {Column("marker", Message("Marker"), tip=_CRITERION): is_marker}
        told += [_test_used(analyses), _CRITERION]
        if any(column.key == "fold_change" and np.isnan(cells).any() for column, cells in columns.items()):
            told.append(Message("There is no fold change where a class has a mean of 0."))
    else:
        told.append(_UNTESTED)
    table = table_of(Message("Variables that tell the classes apart"), columns, note=sentences(*told, model.caveat))
    return replace(table, rows=pick(table.rows, markers.order))


def _markers_for_page(scene: Scene) -> list[Table]:
    table, above = markers_table(scene), int(np.count_nonzero(_Markers.of(scene).vip > 1))
    shown = min(above, _MOST_ON_PAGE)
    which = Message(
        "Of the {above:,} variables with a VIP above 1, the {shown} highest are listed.", above=above, shown=shown
    )
    if shown == above:
        which = Message("All variables with a VIP above 1 are listed.")
    # For a spectrum, the names only repeat the positions beside them.
    first = 1 if scene.model.pipeline.chain.grid.axis else 0
    rows = tuple(row[first:] for row in table.rows[:shown])
    return [replace(table, columns=table.columns[first:], rows=rows, note=sentences(which, table.note))]


def coefficients_table(scene: Scene) -> Table:
    model, equation, scaled = scene.model, scene.model.equation, scene.model.scaled_coefficients
    assert equation and scaled is not None
    responses: tuple[str, ...] = (model.calibration.response,) if model.calibration else ()
    if model.picker:
        responses = model.picker.classes[-scaled.shape[1] :]
    columns = variable_columns(model)
    intercept: dict[Column, Any] = {next(iter(columns)): [Message("Intercept")]}
    for place, name in enumerate(responses):
        plain = Column(f"coefficient_{place}", Message("Coefficient"), over=name)
        columns[plain] = equation.coefficients[:, place]
        columns[Column(f"scaled_{place}", Message("Scaled"), over=name)] = scaled[:, place]
        intercept[plain] = equation.intercepts[place : place + 1]
    if model.vip is not None:
        columns[Column("vip", "VIP", decimals=2)] = model.vip
    note = Message(
        "The prediction is the intercept plus each coefficient times its variable, taken after the preprocessing "
        "steps and before scaling. The scaled coefficients compare the variables with one another."
    )
    return table_of(Message("Regression coefficients"), columns, intercept, note=note)


def _methods(scene: Scene) -> list[str]:
    supervision, analyses = scene.model.latent.supervision, _tested(scene)
    assert supervision and supervision.vip_variant
    ranked = Message("The variables were ranked by their importance in the projection (VIP).")
    told = [cite(ranked, _VIP_SOURCES[supervision.vip_variant]), VIP_VARIANTS[supervision.vip_variant]]
    if analyses:
        told += [_test_used(analyses), _CRITERION]
    return [sentences(*told)]


def _results(scene: Scene) -> list[str]:
    markers, names = _Markers.of(scene), scene.model.pipeline.chain.grid.names
    above = int(np.count_nonzero(markers.vip > 1))
    told = [Message("Of the {total:,} variables, {above:,} had a VIP above 1.", total=len(names), above=above)]
    if scene.model.latent.caveat:
        told.append(Message("As the model fails validation, a high VIP is no evidence that a variable is a marker."))
    elif markers.p_adjusted is None:
        told.append(_UNTESTED)
    elif not len(markers.confirmed):
        told.append(Message("None of them differed significantly on its own, once p was adjusted."))
    else:
        told.append(
            Message(
                "Of those, {count:,} also had an adjusted p below 0.05, and is a candidate marker: {names}.",
                plural="Of those, {count:,} also had an adjusted p below 0.05, and are candidate markers. By falling "
                "VIP, they are {names}.",
                count=len(markers.confirmed),
                names=listing(pick(names, markers.confirmed), _MOST_NAMED),
            )
        )
    return [sentences(*told, scene.model.circularity)]


TABLES = (
    TableKind(
        key="markers",
        title=Message("Marker variables"),
        summary=Message("Each variable's VIP, fold change and adjusted p, in one table."),
        group=Group.MARKERS,
        make=markers_table,
        for_page=_markers_for_page,
        available=is_discriminant,
    ),
    TableKind(
        key="coefficients",
        title=Message("Regression coefficients"),
        summary=Message("The equation that gives the predictions."),
        group=Group.MARKERS,
        make=coefficients_table,
        available=lambda scene: scene.model.equation is not None,
    ),
)
SECTIONS = (
    SectionKind(
        key="markers",
        title=Message("Marker variables"),
        summary=Message("The variables that tell the classes apart: VIP, fold change and adjusted p."),
        group=Group.MARKERS,
        results=_results,
        methods=_methods,
        figures=lambda scene: ["vip", "s-plot"],
        tables=("markers",),
        available=is_discriminant,
        training_only=True,
    ),
)
