"""How well PLS-DA or OPLS-DA tells the classes apart."""

from collections import Counter

from pcastudio.core.groups import Group
from pcastudio.core.latent.supervision import SIGNIFICANT
from pcastudio.core.messages import Message, listing, sentences
from pcastudio.core.model.result_columns import KNOWN_CLASS
from pcastudio.core.pls.roc import Roc
from pcastudio.core.scene import Scene
from pcastudio.core.table import Cell, Column, Table, named_columns, table_of
from pcastudio.export.content.citations import cite
from pcastudio.export.content.kinds import SectionKind, TableKind
from pcastudio.export.content.supervised import methods

_INTRODUCTIONS = {
    "plsda": (Message("Partial least squares discriminant analysis (PLS-DA) was carried out."), methods.PLS_DA),
    "oplsda": (
        Message("Orthogonal PLS discriminant analysis (OPLS-DA) was carried out, with one predictive component."),
        methods.OPLS,
    ),
}


def is_discriminant(scene: Scene) -> bool:
    return scene.model.picker is not None


def _pairs(scene: Scene) -> Counter[tuple[str | None, str | None]]:
    """Each training row's class, with the one that the regression picks when it is left out."""
    assert scene.model.picker and scene.model.rows.classes
    return Counter(zip(scene.model.rows.classes, scene.model.picker.training_picks.predicted, strict=True))


def _share_right(scene: Scene) -> float:
    pairs = _pairs(scene)
    return sum(count for (known, picked), count in pairs.items() if known == picked) / pairs.total()


def _roc(scene: Scene) -> Roc | None:
    assert scene.model.picker
    return Roc.of(scene.model.picker.training_picks, scene.model.rows.classes)


def fit_table(scene: Scene) -> Table:
    model, supervision = scene.model, scene.model.latent.supervision
    assert supervision
    figures: dict[Column, Cell] = {
        Column("components", Message("Components")): model.components,
        Column(
            "r2x", "R²X", decimals=3, tip=Message("The share of the measurements' variance that the components hold.")
        ): float(model.explained_variance.sum()),
        Column(
            "r2y", "R²Y", decimals=3, tip=Message("How well the model fits its own samples. It is high even for noise.")
        ): model.r2y,
        Column(
            "q2", "Q²", decimals=3, tip=Message("How well it predicts left-out samples. 0 is no better than chance.")
        ): model.q2,
        Column("p", Message("Permutation p"), decimals=3): model.permutation_p,
        Column("right", Message("Accuracy (%)"), percent=True): 100 * _share_right(scene),
    }
    if curve := _roc(scene):
        figures[Column("auc", "AUC", decimals=3)] = curve.area
    note: str = Message("Q² and the accuracy come from {scheme}.", scheme=model.scree.scheme)
    if supervision.q2_ropls is not None:
        figures[Column("q2_ropls", Message("Q² as in ropls"), decimals=3)] = supervision.q2_ropls
        comparing = Message(
            "Q² as in ropls is for comparison only: it scales the data only once, lets replicates fall into different "
            "folds, and depends on the order of the rows."
        )
        note = sentences(note, comparing)
    title = Message("Fit and validation of the {method} model", method=model.latent.title)
    return table_of(title, {column: [cell] for column, cell in figures.items()}, note=sentences(note, model.caveat))


def picks_table(scene: Scene) -> Table:
    pairs = _pairs(scene)
    classes = [name for name in dict.fromkeys(scene.model.rows.classes or ()) if name]
    rows: tuple[tuple[Cell, ...], ...] = tuple(
        (known, *(pairs[known, picked] for picked in classes)) for known in classes
    )
    title = Message("Cross-validated confusion matrix of {method} alone", method=scene.model.latent.title)
    note = Message("Rows are known classes, and columns are those that the regression picks. It rejects no sample.")
    return Table(title, (KNOWN_CLASS, *named_columns(*classes)), rows, sentences(note, scene.model.circularity))


def _methods(scene: Scene) -> list[str]:
    model, supervision = scene.model, scene.model.latent.supervision
    assert supervision and supervision.permutations and model.picker
    introduction, source = _INTRODUCTIONS[model.recipe.kind]
    compared: str = Message("The classes compared were {classes}.", classes=listing(model.picker.classes, most=12))
    if len(model.recipe.compared) == 1:
        compared = Message("{name} was set against all other classes together.", name=model.recipe.compared[0])
    elif model.recipe.compared:
        compared = sentences(compared, Message("Samples of other classes played no part."))
    by_gain = Message("Components were added while one of the next two raised Q² by at least 0.01.")
    tested = Message(
        "The significance of Q² was tested by {shuffles} permutations of the samples' classes, in each of which the "
        "whole fit and its validation were repeated.",
        shuffles=supervision.permutations.count,
    )
    verdicts = Message(
        "A new sample was given the class with the highest predicted response, unless the class method below "
        "accepted it for no class."
    )
    return [
        sentences(cite(introduction, source), compared, methods.components_and_validation(model, by_gain)),
        sentences(cite(tested, methods.PERMUTATION_TEST), verdicts if model.judge else ""),
    ]


def _results(scene: Scene) -> list[str]:
    model = scene.model
    told: list[str] = [
        Message(
            "The {method} model had R²X = {r2x:.3f}, R²Y = {r2y:.3f} and Q² = {q2:.3f}.",
            method=model.latent.title,
            r2x=model.explained_variance.sum(),
            r2y=model.r2y,
            q2=model.q2,
        ),
        Message(
            "In cross-validation the regression picked the right class for {share:.1%} of the {rows}.",
            rows=model.rows.counted(len(model.rows.samples)),
            share=_share_right(scene),
        ),
    ]
    if curve := _roc(scene):
        told.append(Message("The area under the ROC curve was {area:.3f}.", area=curve.area))
    passed = Message(
        "The permutation test gave p = {p:.3f}, so at the {level:.0%} level the classes differ by more than chance.",
        p=model.permutation_p,
        level=SIGNIFICANT,
    )
    return [sentences(*told, model.caveat or passed)]


TABLES = (
    TableKind(
        key="discriminant-fit",
        title=Message("R²Y, Q² and permutation p"),
        summary=Message("The figures by which a discriminant model is judged."),
        group=Group.VALIDATION,
        make=fit_table,
        available=is_discriminant,
    ),
    TableKind(
        key="picks",
        title=Message("Confusion of the regression"),
        summary=Message("The classes that PLS-DA alone picks for left-out samples, as SIMCA and ropls report them."),
        group=Group.VALIDATION,
        make=picks_table,
        available=is_discriminant,
    ),
)
SECTIONS = (
    SectionKind(
        key="discriminant",
        title=Message("The discriminant model and its validation"),
        summary=Message("R²Y, Q², the cross-validated scores and the permutation test."),
        group=Group.VALIDATION,
        results=_results,
        methods=_methods,
        figures=lambda scene: ["both-scores", "permutations", "roc"],
        tables=("discriminant-fit", "picks"),
        available=is_discriminant,
        training_only=True,
        describes_model=True,
    ),
)
