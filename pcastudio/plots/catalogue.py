"""The one way to draw any kind of plot, and all else that the window and the exporters need of the plots."""

from dataclasses import replace

from pcastudio.core.errors import Error
from pcastudio.core.messages import Joint, Message, Series, listing, sentences
from pcastudio.core.scene import Focus, Scene
from pcastudio.core.style import Appearance, PlotEdits
from pcastudio.plots.edits import (
    combine,
    quotes_percent,
    with_appearance,
    with_edits,
    with_legend_texts,
    with_names,
    with_zoom,
)
from pcastudio.plots.kind import Option, PlotKind
from pcastudio.plots.kinds.registry import KINDS
from pcastudio.plots.kinds.spectra import spectra_preview
from pcastudio.plots.marks import Drawing, plots_of, with_plots
from pcastudio.plots.parts.colouring import class_colours, colour_choices
from pcastudio.plots.parts.conditions import response_name
from pcastudio.plots.parts.units import names_without_units
from pcastudio.plots.parts.wording import shown_pcs

__all__ = [
    "KINDS",
    "Option",
    "PlotKind",
    "all_edits",
    "class_colours",
    "colour_choices",
    "combine",
    "draw",
    "edit_key",
    "edits_of",
    "shown_pcs",
    "spectra_preview",
    "unedited",
    "with_style",
    "with_zoom",
]
_OF_FIT = " @ "


def _kind(key: str) -> PlotKind:
    if key not in KINDS:
        keys = listing(KINDS, most=len(KINDS))
        raise Error(Message("There is no plot {key!r}. The plots are {keys}.", key=key, keys=keys))
    return KINDS[key]


def edit_key(kind: str, scene: Scene) -> str:
    """The key in `Style.edits`. It changes when, and only when, the fit or the plot's axes do."""
    latent, entry = scene.model.latent, _kind(kind)
    fit = f"{latent.variances[0]:.7g}/{latent.total_variance:.7g} {entry.scales(scene)}"
    method = scene.model.recipe.kind if latent.supervision else ""  # its components have other names
    return " ".join(filter(None, [kind, method, entry.axes(scene)])) + _OF_FIT + fit.strip()


def _kept_edits(kind: str, scene: Scene) -> dict[str, PlotEdits]:
    """Older projects have no response in their keys. Such an edit is of the fit that it was made on."""
    key, edits = edit_key(kind, scene), scene.style.edits
    if _kind(kind).axes is not response_name:
        return edits
    older = key.replace(f" {response_name(scene)}{_OF_FIT}", _OF_FIT, 1)
    return {key if other == older else other: each for other, each in edits.items()}


def edits_of(kind: str, scene: Scene) -> PlotEdits:
    """Wording and the legend's place outlive a refit. Ranges and dragged labels would no longer fit."""
    key, edits = edit_key(kind, scene), _kept_edits(kind, scene)
    if key in edits:
        return edits[key]
    earlier = next((edits[other] for other in reversed(edits) if _same_plot(key, other)), PlotEdits())
    # Only an axis knows its present share of the variance.
    title = None if quotes_percent(earlier.title or "") else earlier.title
    return replace(earlier, title=title, x_limits=None, y_limits=None, labels={})


def all_edits(kind: str, scene: Scene, changed: PlotEdits) -> dict[str, PlotEdits]:
    """`Style.edits` after a change to one plot. Restoring its defaults also forgets the titles of its earlier fits."""
    key, edits = edit_key(kind, scene), _kept_edits(kind, scene)
    if changed == PlotEdits():
        return {other: each for other, each in edits.items() if not _same_plot(key, other)}
    return {other: each for other, each in edits.items() if other != key} | {key: changed}


def _same_plot(key: str, other: str) -> bool:
    return key.partition(_OF_FIT)[0] == other.partition(_OF_FIT)[0]


def _with_warnings(drawing: Drawing, scene: Scene) -> Drawing:
    warnings, explanations = list[str](), list[str]()
    if scene.model.pooled:
        warnings.append(Message("Explore together (not a prediction)"))
        explanations.append(
            Message("Explore together: training and test samples were fitted as one set, so this is not a prediction.")
        )
    if scene.model.provisional:
        warnings.append(Message("Provisional, still validating"))
        explanations.append(Message("The model is provisional: validation has not finished."))
    if not warnings:
        return drawing
    first, *others = plots_of(drawing)
    title = Series(filter(None, [*warnings, first.title]), Joint.SEMICOLON)
    drawing = with_plots(drawing, [replace(first, title=title), *others])
    return replace(drawing, caption=sentences(drawing.caption, *explanations))


def unedited(kind: str, scene: Scene, focus: Focus | None = None, on_screen: bool = False) -> Drawing:
    """With its automatic wording, ranges and sizes."""
    entry = _kind(kind)
    if not on_screen and not entry.needs_selection:
        scene = replace(scene, excluded=None)
    return entry.define(scene, focus or Focus())


def with_style(drawing: Drawing, kind: str, scene: Scene) -> Drawing:
    """An `unedited` drawing with the user's changes."""
    style = scene.style
    if style.edits:
        drawing = with_edits(drawing, edits_of(kind, scene))
    if style.appearance != Appearance():
        drawing = with_appearance(drawing, style.appearance)
    if not style.appearance.units and Option.UNITS in _kind(kind).options and not scene.model.axis:
        drawing = with_names(drawing, names_without_units((scene.table or scene.model).variables))
    # The warnings come last, so that no title of the user's can hide them.
    return _with_warnings(with_legend_texts(drawing, style.legend_texts), scene)


def draw(kind: str, scene: Scene, focus: Focus | None = None, on_screen: bool = False) -> Drawing:
    """With the user's edits. Raises Error, with the remedy, where the plot cannot be drawn now.

    Excluded samples are drawn only `on_screen`, where they can be selected and put back.
    """
    return with_style(unedited(kind, scene, focus, on_screen), kind, scene)
