"""Which sheets the results workbook has."""

from dataclasses import replace

from pcastudio.core.scene import Scene
from pcastudio.core.table import Table
from pcastudio.export import tables
from pcastudio.export.summary import summary_table
from pcastudio.export.xlsx import Sheet


def result_sheets(scene: Scene) -> list[Sheet]:
    model = scene.model
    verdicts, trust = tables.results_table(scene), tuple(tables.trust_tables(scene))
    sheets = [Sheet("Verdicts", (verdicts,), f"{verdicts.title}. {verdicts.note}".strip())]
    if scene.tests and model.judge:
        training = tables.training_table(scene)
        sheets.append(Sheet("Training verdicts", (training,), training.note))
    if trust:
        sheets.append(Sheet("Trust", trust, "How often the verdicts are right where the class is known."))
    sheets += [
        Sheet("Scores", (tables.scores_table(scene),), "Where every sample lies on each component."),
        Sheet("Loadings", (tables.loadings_table(model),), "The weight of every variable in each component."),
        Sheet("Eigenvalues", (tables.eigenvalues_table(model),), "The variance of each component, with divisor n - 1."),
        Sheet("T2 and Q", (tables.distances_table(scene),), "Every sample's two distances, beside their limits."),
        Sheet("Limits", (tables.limits_table(model),), tables.limit_rule(model)),
        Sheet(
            "Preprocessing",
            (tables.steps_table(model), tables.scaling_table(model)),
            "The steps, and the centre and divisor that the training set gave each variable.",
        ),
    ]
    if model.chain.learned:
        about = "What the preprocessing steps learned from the training set, such as the MSC reference."
        sheets.append(Sheet("Reference values", (tables.learned_table(model),), about))
    sheets += [
        Sheet("Exclusions", (_or_none(tables.exclusions_table(model)),), "What was left out of the model."),
        Sheet("Notices", (_or_none(tables.notices_table(scene)),), "What was guessed, skipped or doubtful."),
    ]
    contents = Table("Sheets", ("Sheet", "What it holds"), tuple((sheet.name, sheet.about) for sheet in sheets))
    return [Sheet("Summary", (summary_table(scene), contents)), *sheets]


def _or_none(table: Table) -> Table:
    return table if table.rows else replace(table, rows=(("None", None),))
