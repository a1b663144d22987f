"""What the Calculation workbook says of each step, and of what it cannot show."""

from pcastudio.core.messages import Message, sentences
from pcastudio.core.model.model import Model
from pcastudio.core.scene import Scene
from pcastudio.core.table import Cell, Column, Table
from pcastudio.export.content.summary import EXPLORATORY, ITEM, MODEL_ID, left_out_files, software, step_titles

MOST_FOR_COVARIANCE = 200
CENTRED = Message(
    "Z = (X − centre) / divisor. A missing cell and a constant variable stand as 0, and add nothing to any sum."
)
TEST_CENTRED = Message("The test samples get the centre and the divisor of the training set, never their own.")
_COLOURS = Message("Black numbers are live formulas. Blue numbers are given: measurements, or results of PCA Studio.")
_OPENED = Message(
    "This model was opened without its training data, so its centre, divisors and eigenvalues are given as numbers, "
    "and only the projection of test samples is live."
)
_DIVISORS = {
    "center": Message("The divisor is 1, as the variables are not scaled."),
    "autoscale": Message("The divisor is its standard deviation."),
    "pareto": Message("The divisor is the square root of its standard deviation."),
    "range": Message("The divisor is its range."),
}
_COVARIANCES = {
    "autoscale": Message("As Z is autoscaled, it is the correlation matrix."),
    "none": Message("Here Z is not centred."),
}


def about(scene: Scene) -> Table:
    model = scene.model
    name = Message("{name}: {summary}", name=scene.name, summary=model.summary) if scene.name else model.summary
    rows: list[tuple[Cell, ...]] = [
        (Message("Model"), name),
        (MODEL_ID.title, model.fingerprint),
        (Message("Software"), software(model)),
    ]
    if model.pooled:
        rows.append((Message("Purpose"), EXPLORATORY))
    rows += [(Message("Left out"), sentence) for sentence in left_out_files(scene)]
    rows.append((Message("Colours"), _COLOURS))
    if steps := step_titles(model):
        note = Message("Applied by PCA Studio before these sheets, and not shown as formulas: {steps}.", steps=steps)
        rows.append((Message("Preprocessing"), note))
    if scene.training.data is None:
        rows.append((Message("Training data"), _OPENED))
    if reason := why_no_covariance(model):
        rows.append((Message("Covariance"), reason))
    rows.append((Message("Not shown"), Message("Limits and class verdicts are in the results workbook.")))
    return Table(Message("How the PCA was calculated"), (ITEM, Column("note", Message("Note"))), tuple(rows))


def why_no_covariance(model: Model) -> str:
    if model.latent.by_nipals:
        return Message(
            "Not shown: the training set has missing cells, so the components come from NIPALS and not from it."
        )
    if (width := len(model.pipeline.chain.grid)) > MOST_FOR_COVARIANCE:
        return Message(
            "Not shown: {variables:,} variables are too many, as the matrix would take {formulas:,} formulas. It is "
            "shown for up to {most} variables. The other steps are all here.",
            variables=width,
            formulas=width**2,
            most=MOST_FOR_COVARIANCE,
        )
    return ""


def data(model: Model) -> str:
    if model.recipe.steps:
        stage = Message("The samples in the model's variables, after the preprocessing steps.")
    else:
        stage = Message(
            "The samples in the model's variables, with any edits and any stand-ins for values below the detection "
            "limit."
        )
    if model.pipeline.chain.completer:
        return sentences(stage, Message("Any missing cell stands as its estimate."))
    return sentences(stage, Message("An empty cell is missing."))


def centre(model: Model, *, live: bool) -> str:
    method = model.pipeline.scaling.method
    if method == "none":
        return Message("This model neither centres nor scales, so every centre is 0 and every divisor 1.")
    stored = "" if live else Message("Both are as stored in the model.")
    return sentences(Message("The centre is each variable's mean in the training set."), _DIVISORS[method], stored)


def covariance(model: Model) -> str:
    return sentences(Message("C = Z′Z / (n − 1)."), _COVARIANCES.get(model.pipeline.scaling.method, ""))


def eigenvectors(model: Model) -> str:
    if model.latent.by_nipals:
        return Message(
            "The loadings v, one per row, found by NIPALS. That is an iteration, so they are given as numbers."
        )
    return Message(
        "The eigenvectors v of the covariance matrix, one per row: the loadings. Excel has no function for them, so "
        "they are given as numbers, and do not follow a change to the data."
    )


def eigenvalues(model: Model, *, live: bool, checked: bool) -> str:
    if not live:
        return Message("The variance of each component in the training set, as stored in the model.")
    parts = [Message("λ is the sum of the squared training scores over n − 1.")]
    if model.latent.by_nipals:
        parts.append(
            Message("The share explained is the fall in the residual sum of squares, and is given as a number.")
        )
    if checked:
        parts.append(Message("The checks show that each v is an eigenvector of C with that eigenvalue, to rounding."))
    return sentences(*parts)


def scores(model: Model) -> str:
    distances = Message("T² is the sum of score² / λ, and Q is the sum of the squared residuals.")
    if not model.latent.by_nipals:
        return sentences(Message("Each score is a row of Z times an eigenvector: T = Z V."), distances)
    how = Message(
        "Each score is the regression on v, over the observed cells, of what the earlier components leave of the row."
    )
    return sentences(how, distances, Message("With missing cells, Q is raised in proportion."))


def test_scores(model: Model, *, gappy: bool) -> str:
    note = Message("The formulas of the training scores, with the training set's eigenvectors and eigenvalues.")
    if not gappy or model.latent.by_nipals:
        return note
    gaps = Message(
        "A row with missing cells is fitted to its observed cells by least squares, and its Q raised in proportion."
    )
    return sentences(note, gaps)
