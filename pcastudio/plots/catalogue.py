"""Every kind of plot, and the one way to draw it. A new plot is one function and one entry here."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from pcastudio.core.errors import Error, listing
from pcastudio.core.scene import Focus, Scene
from pcastudio.core.style import PlotEdits, Style
from pcastudio.plots import classes, contributions, distances, loadings, scores, spectra
from pcastudio.plots.colouring import class_colours, colour_choices
from pcastudio.plots.edits import combine, with_edits, with_zoom
from pcastudio.plots.marks import Drawing, plots_of, with_plots
from pcastudio.plots.scores_3d import scores_3d
from pcastudio.plots.spectra import spectra_preview
from pcastudio.plots.variance import variance
from pcastudio.plots.wording import pc_name, sentences, shown_pcs

__all__ = [
    "KINDS",
    "PlotKind",
    "class_colours",
    "colour_choices",
    "combine",
    "draw",
    "edit_key",
    "own_title",
    "spectra_preview",
    "standard_kinds",
    "with_zoom",
]


@dataclass(frozen=True)
class PlotKind:
    title: str
    summary: str
    group: str
    define: Callable[[Scene, Focus], Drawing]
    axes: Callable[[Scene], str]  # what, besides the fit, decides where things lie in it
    available: Callable[[Scene], bool] = lambda scene: True
    shows_samples: bool = True
    needs_selection: bool = False

    def uses_focus(self, style: Style) -> bool:
        return self.needs_selection or (self.shows_samples and style.labelled == "selection")


def _pcs(scene: Scene, count: int = 2) -> str:
    return " ".join("-" * (pc in scene.model.recipe.flipped) + pc_name(pc) for pc in shown_pcs(scene, count))


def _count(scene: Scene) -> str:
    return f"{scene.model.components} PCs"


def _every_pc(scene: Scene) -> str:
    return f"flipped {sorted(scene.model.recipe.flipped)}"


def _fixed(scene: Scene) -> str:
    return ""


def _statistics(scene: Scene) -> str:
    knees = (distances.statistic_axis(scene, statistic).knee or 0 for statistic in distances.TITLES)
    return sentences(_count(scene), *(f"{knee:.4g}" for knee in knees))


def _class_distances(scene: Scene) -> str:
    """Which axes turn logarithmic depends on the test files, so those count too."""
    style, recipe = scene.style, scene.model.recipe
    rule = recipe.method, recipe.alpha, sorted(recipe.class_components.items()), scene.model.components
    return repr((style.acceptance_class, style.coomans_classes, *rule, [test.name for test in scene.tests]))


def _is_spectral(scene: Scene) -> bool:
    return scene.model.chain.source.axis is not None


def _has_measurements(scene: Scene) -> bool:
    return any(projection.data for projection in scene.projections)


def _has_spectra(scene: Scene) -> bool:
    return _is_spectral(scene) and _has_measurements(scene)


def _class_count(scene: Scene) -> int:
    """A provisional model has no classifier yet, and its plots should not come and go."""
    if scene.model.provisional:
        return len(set(scene.training.classes or ()) - {None})
    return len(scene.model.judge.classes) if scene.model.judge else 0


def _has_class_limits(scene: Scene, classes: int = 1) -> bool:
    return _class_count(scene) >= classes


_SAMPLES, _VARIABLES, _MODEL = "Samples", "Variables", "Fit and outliers"
_CAUSES, _SPECTRA, _CLASSES = "Contributions", "Spectra", "Classes"
KINDS = {
    "scores": PlotKind(
        "Scores", "Samples on two components: those that lie close together are alike.", _SAMPLES, scores.scores, _pcs
    ),
    "score-matrix": PlotKind(
        "Score matrix",
        "Score plots of every pair of the first five components.",
        _SAMPLES,
        scores.score_matrix,
        _every_pc,
    ),
    "scores-3d": PlotKind(
        "3-D scores",
        "Samples on three components; drag to turn the plot.",
        _SAMPLES,
        scores_3d,
        lambda scene: f"{_pcs(scene, 3)} {scene.style.equal_scale}",
    ),
    "biplot": PlotKind(
        "Biplot",
        "Scores with loadings: a sample in the direction of a variable is high in it.",
        _SAMPLES,
        scores.biplot,
        _pcs,
        lambda scene: len(scene.model.basis) > 1,
    ),
    "loadings": PlotKind(
        "Loadings",
        "How much each variable weighs in the two components of the score plot.",
        _VARIABLES,
        loadings.loadings,
        _pcs,
        shows_samples=False,
    ),
    "loadings-bars": PlotKind(
        "Loadings as bars",
        "The weight of each variable in the two components, side by side.",
        _VARIABLES,
        loadings.loadings_bars,
        _pcs,
        lambda scene: not _is_spectral(scene),
        shows_samples=False,
    ),
    "correlation-loadings": PlotKind(
        "Correlation loadings",
        "How closely each variable follows the two components, whatever its size.",
        _VARIABLES,
        loadings.correlation_loadings,
        _pcs,
        lambda scene: bool(scene.training.data) or loadings.has_unit_variances(scene),
        shows_samples=False,
    ),
    "correlation": PlotKind(
        "Correlation map",
        "Which variables rise and fall together in the training set.",
        _VARIABLES,
        loadings.correlation,
        _fixed,
        lambda scene: bool(scene.training.data) and len(scene.model.chain.grid) > 1,
        shows_samples=False,
    ),
    "variance": PlotKind(
        "Explained variance",
        "What each component explains (R²) and predicts (Q²), and how many are used.",
        _MODEL,
        variance,
        _fixed,
        shows_samples=False,
    ),
    "distances": PlotKind(
        "T² and Q",
        "Extreme samples lie to the right, and those that the model cannot describe lie high.",
        _MODEL,
        distances.distances,
        _statistics,
    ),
    "t2": PlotKind(
        "T² by sample",
        "How far each sample is from the centre of the model, in the order of the table.",
        _MODEL,
        distances.t2,
        _statistics,
    ),
    "q": PlotKind(
        "Q by sample",
        "How much of each sample the model leaves unexplained, in the order of the table.",
        _MODEL,
        distances.q,
        _statistics,
    ),
    "contributions-t2": PlotKind(
        "Contributions to T²",
        "Which variables make the selected samples extreme.",
        _CAUSES,
        contributions.to_t2,
        _count,
        _has_measurements,
        False,
        True,
    ),
    "contributions-q": PlotKind(
        "Contributions to Q",
        "Which variables of the selected samples the model cannot describe.",
        _CAUSES,
        contributions.to_q,
        _count,
        _has_measurements,
        False,
        True,
    ),
    "contributions-class": PlotKind(
        "Difference from the class",
        "Which variables set the selected samples apart from their nearest class.",
        _CAUSES,
        contributions.to_class,
        lambda scene: scene.model.recipe.method,
        lambda scene: _has_measurements(scene) and _class_count(scene) > 0,
        False,
        True,
    ),
    "difference": PlotKind(
        "Difference between groups",
        "How the selected samples differ from a marked group, or from the other training samples.",
        _CAUSES,
        contributions.difference,
        _fixed,
        _has_measurements,
        False,
        True,
    ),
    "spectra-raw": PlotKind("Raw spectra", "The spectra as measured.", _SPECTRA, spectra.raw, _fixed, _has_spectra),
    "spectra-preprocessed": PlotKind(
        "Preprocessed spectra",
        "The spectra after the preprocessing steps, before centring and scaling.",
        _SPECTRA,
        spectra.preprocessed,
        _fixed,
        _has_spectra,
    ),
    "spectra-residual": PlotKind(
        "Residual spectra",
        "What the model leaves unexplained: a peak here is something that it does not know.",
        _SPECTRA,
        spectra.residual,
        _count,
        _has_spectra,
    ),
    "acceptance": PlotKind(
        "Class acceptance",
        "Which samples each class accepts, and how close they are to its limit.",
        _CLASSES,
        classes.acceptance,
        _class_distances,
        _has_class_limits,
    ),
    "coomans": PlotKind(
        "Coomans plot",
        "Whether a sample fits one of two classes, both or neither.",
        _CLASSES,
        classes.coomans,
        _class_distances,
        lambda scene: _has_class_limits(scene, 2),
    ),
}
_POOLED = "Explore together (not a prediction)"
_PROVISIONAL = "Provisional, still validating"


def _kind(key: str) -> PlotKind:
    if key not in KINDS:
        raise Error(f"There is no plot {key!r}. The plots are {listing(KINDS, most=len(KINDS))}.")
    return KINDS[key]


def edit_key(kind: str, scene: Scene) -> str:
    """The key in `Style.edits`. It changes when the plot's contents would move, but not with the test files or alpha."""
    basis = scene.model.basis
    return sentences(kind, _kind(kind).axes(scene), f"of {basis.eigenvalues[0]:.7g} in {basis.total_variance:.7g}")


def _warnings(scene: Scene) -> list[str]:
    return [_POOLED] * scene.model.pooled + [_PROVISIONAL] * scene.model.provisional


def own_title(title: str) -> str:
    """A drawn title without the warnings that `draw` puts before it."""
    for warning in (_POOLED, _PROVISIONAL):
        title = title.removeprefix(warning).removeprefix(". ") if title.startswith(warning) else title
    return title


def draw(kind: str, scene: Scene, focus: Focus | None = None) -> Drawing:
    """With the user's edits. Raises Error, with the remedy, where the plot cannot be drawn now."""
    drawing = _kind(kind).define(scene, focus or Focus())
    if scene.style.edits:
        drawing = with_edits(drawing, scene.style.edits.get(edit_key(kind, scene), PlotEdits()))
    if not (warnings := _warnings(scene)):
        return drawing
    # After the edits, so that no title of the user's can hide them.
    first, *others = plots_of(drawing)
    drawing = with_plots(drawing, [replace(first, title=". ".join(filter(None, [*warnings, first.title]))), *others])
    caption = sentences(
        drawing.caption,
        "Explore together: training and test samples were fitted as one set, so this is not a prediction."
        * scene.model.pooled,
        "The model is provisional: validation has not finished." * scene.model.provisional,
    )
    return replace(drawing, caption=caption)


def standard_kinds(scene: Scene) -> list[str]:
    """The few figures of a report. Each can be drawn with nothing selected."""
    named = scene.model.recipe.method in ("simca", "ddsimca") and scene.model.judge
    spectral = "spectra-preprocessed" if scene.model.chain.steps else "spectra-raw"
    wanted = [spectral, "variance", "scores", "loadings", "distances", *(["acceptance"] if named else [])]
    return [kind for kind in wanted if KINDS[kind].available(scene)]
