"""Whether the separation that a discriminant model shows is real."""

from dataclasses import replace

import numpy as np

from pcastudio.core.groups import Group
from pcastudio.core.latent.supervision import Supervision
from pcastudio.core.messages import Message, sentences
from pcastudio.core.pls.discriminant import Picks
from pcastudio.core.pls.roc import Roc
from pcastudio.core.scene import Focus, Scene
from pcastudio.plots.kind import Option, PlotKind
from pcastudio.plots.kinds.scores import CROSSHAIRS, scores
from pcastudio.plots.kinds.supervised.curves import by_count
from pcastudio.plots.marks import FAINT, INK, Dash, Lines, Mark, Panels, Plot, PlotAxis, Points, Rule, own_key
from pcastudio.plots.parts.colouring import COOL, WARM, Colouring
from pcastudio.plots.parts.conditions import signed_components
from pcastudio.plots.parts.regions import region_marks
from pcastudio.plots.parts.samples import sample_marks
from pcastudio.plots.parts.wording import shown_pcs

_UNSEEN = Message("Each sample is placed by a model that was fitted without it, so this is the separation to expect.")
_DASHES: tuple[Dash, ...] = ("dashed", "dotted", "dash-dot")


def _supervision(scene: Scene) -> Supervision:
    assert scene.model.latent.supervision
    return scene.model.latent.supervision


def _is_discriminant(scene: Scene) -> bool:
    return scene.model.picker is not None


def _has_two_axes(scene: Scene) -> bool:
    return _is_discriminant(scene) and scene.model.latent.axes > 1


def _training_alone(scene: Scene) -> Scene:
    return replace(scene, tests=(), excluded=None)


def validated_scores(scene: Scene, focus: Focus) -> Plot:
    model, pcs, unseen = scene.model, list(shown_pcs(scene)), _supervision(scene).unseen
    assert unseen is not None
    colouring, points = Colouring.of(_training_alone(scene)), unseen[:, pcs]
    samples, key = sample_marks(colouring, focus, lambda _: (points[:, 0], points[:, 1]), " validated")
    regions, meaning = region_marks(colouring, points, hotelling=False)
    across, up = (PlotAxis(Message("{name}, cross-validated", name=model.latent.name(pc))) for pc in pcs)
    heading = Message("Cross-validated {method} scores.", method=model.latent.title)
    caption = sentences(heading, _UNSEEN, model.caveat, key, meaning)
    return Plot((*CROSSHAIRS, *regions, *samples), across, up, caption=caption, colour_scale=colouring.scale)


def both_scores(scene: Scene, focus: Focus) -> Panels:
    plain = replace(_training_alone(scene), style=replace(scene.style, hotelling=False))
    fitted, validated = scores(plain, focus), validated_scores(scene, focus)
    heading = Message("(a) Fitted and (b) cross-validated scores.")
    return Panels(
        (fitted, validated),
        2,
        sentences(
            heading, fitted.caption, Message("In (b), each sample is placed by a model that was fitted without it.")
        ),
    )


def response_explained(scene: Scene, focus: Focus) -> Plot:
    model, scree = scene.model, scene.model.scree
    assert scree.q2 is not None
    caption = Message(
        "The share of the class variable that the model fits (R²Y), and that it predicts (Q²) in {scheme}. The "
        "dashed line marks the model's number of components.",
        scheme=scree.scheme,
    )
    up = PlotAxis(Message("R²Y and Q²"), (min(float(scree.q2.min()), 0.0) - 0.04, 1.04))
    plot = by_count(
        model, {"R²Y": _supervision(scene).r2y_by_count, "Q²": scree.q2}, up, sentences(caption, model.circularity)
    )
    return replace(plot, marks=(Rule("y", 0.0), *plot.marks))


def permutations(scene: Scene, focus: Focus) -> Plot:
    model, test = scene.model, _supervision(scene).permutations
    assert test is not None
    marks: list[Mark] = [Rule("y", 0.0), Rule("y", float(test.q2[0]), WARM, "dotted")]
    for symbol, values, colour, marker in (("R²Y", test.r2y, COOL, "circle"), ("Q²", test.q2, WARM, "square")):
        marks.append(Points(test.likeness[1:], values[1:], colour, marker, 2.4, legend=symbol))
        name = f"{symbol} = {values[0]:.3f}"
        marks.append(Points(test.likeness[:1], values[:1], colour, marker, 7.0, INK, names=[name]))
    caption = Message(
        "Permutation test of the {method} model. Small markers: {shuffles} refits with the samples' classes shuffled. "
        "Large markers: the true classes, with R²Y = {r2y:.3f} and Q² = {q2:.3f} (dotted line); p = {p:.3f}.",
        method=model.latent.title,
        shuffles=test.count,
        r2y=test.r2y[0],
        q2=test.q2[0],
        p=test.p,
    )
    return Plot(
        tuple(marks),
        PlotAxis(Message("Correlation with the true classes"), (-0.04, 1.06)),
        PlotAxis(Message("R²Y and Q²")),
        caption=sentences(caption, model.caveat),
        note=f"p = {test.p:.3f}",
    )


def roc(scene: Scene, focus: Focus) -> Plot:
    assert scene.model.picker
    ends = np.array([0.0, 1.0])
    marks: list[Mark] = [Lines(ends, ends[None], FAINT)]
    for place, rows in enumerate((scene.training, *scene.tests)):
        curve = Roc.of(rows.prediction, rows.classes) if isinstance(rows.prediction, Picks) else None
        if curve is None:
            continue
        name = rows.name or Message("Test samples") if place else Message("Cross-validation")
        line = Lines(
            curve.false_positives,
            curve.true_positives[None],
            COOL,
            1.3,
            legend=Message("{name} (AUC {area:.3f})", name=name, area=curve.area),
            legend_key=own_key(f"roc {place}"),
        )
        marks.append(replace(line, colour=WARM, dash=_DASHES[(place - 1) % len(_DASHES)]) if place else line)
    negative, positive = scene.model.picker.classes
    caption = Message(
        "ROC curve for telling {positive} from {negative}, from the predictions of left-out samples. An area (AUC) "
        "of 0.5, the diagonal, is chance.",
        positive=positive,
        negative=negative,
    )
    across, up = (PlotAxis(title, (-0.02, 1.02)) for title in (Message("1 − specificity"), Message("Sensitivity")))
    return Plot(tuple(marks), across, up, caption=sentences(caption, scene.model.caveat))


_OF_SCORES = Option.SAMPLES | Option.COMPONENTS | Option.REGIONS
KINDS = (
    PlotKind(
        key="validated-scores",
        title=Message("Cross-validated scores"),
        summary=Message("Where each sample falls in a model that has not seen it. Fitted scores part even noise."),
        group=Group.VALIDATION,
        define=validated_scores,
        available=_has_two_axes,
        options=_OF_SCORES,
        axes=signed_components,
    ),
    PlotKind(
        key="both-scores",
        title=Message("Fitted and cross-validated scores"),
        summary=Message("The two score plots side by side, as one figure."),
        group=Group.VALIDATION,
        define=both_scores,
        available=_has_two_axes,
        options=_OF_SCORES,
        axes=signed_components,
    ),
    PlotKind(
        key="response-explained",
        title=Message("R²Y and Q²"),
        summary=Message("How well each number of components fits the classes, and predicts them."),
        group=Group.VALIDATION,
        define=response_explained,
        available=_is_discriminant,
    ),
    PlotKind(
        key="permutations",
        title=Message("Permutation test"),
        summary=Message("The model against 999 others whose classes were shuffled."),
        group=Group.VALIDATION,
        define=permutations,
        available=_is_discriminant,
    ),
    PlotKind(
        key="roc",
        title=Message("ROC curve"),
        summary=Message("Sensitivity against specificity, for every threshold between the two classes."),
        group=Group.VALIDATION,
        define=roc,
        available=lambda scene: scene.model.picker is not None and len(scene.model.picker.classes) == 2,
    ),
)
