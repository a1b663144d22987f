"""The components: how much they explain, which variables weigh in them, and where the classes lie."""

from typing import Any

import numpy as np

from pcastudio.core.groups import Group
from pcastudio.core.messages import Message, listing, sentences
from pcastudio.core.model.model import Model
from pcastudio.core.numerics.arrays import Floats
from pcastudio.core.scene import Scene
from pcastudio.export.content.citations import cite
from pcastudio.export.content.kinds import SectionKind
from pcastudio.export.content.sections import sources
from pcastudio.export.content.summary import explained_share
from pcastudio.export.guards import is_pca
from pcastudio.plots.parts.wording import figures, typeset

_DESCRIBED = 3  # components
_NAMED = 3  # variables or bands for each
# Points within this share of the spectrum from a larger loading belong to its band.
_BAND = 0.02
# A loading below this share of the largest is not worth naming.
_LEAST_NAMED = 0.3


def _pca_methods(scene: Scene) -> list[str]:
    model, latent = scene.model, scene.model.latent
    found: list[str] = [cite(Message("Principal component analysis (PCA) was carried out."), sources.PCA)]
    if latent.by_nipals:
        gaps = Message(
            "As {percent:.2g}% of the cells were missing, the components were computed by NIPALS from the observed "
            "cells.",
            percent=100 * model.rows.missing.mean(),
        )
        found.append(cite(gaps, sources.MISSING_CELLS))
    else:
        found.append(Message("The loadings are eigenvectors, of length 1."))
    retained = Message(
        "The model retained {count} component.",
        plural="The model retained {count} components.",
        count=latent.components,
    )
    found += [retained, _how_chosen(model)]
    if flipped := [latent.name(place) for place in sorted(model.recipe.flipped) if place < latent.components]:
        found.append(Message("The sign of {components} was reversed.", components=listing(flipped)))
    if latent.scree.q2 is None:
        return [sentences(*found, Message("The PCA was not cross-validated."))]
    validation = Message(
        "Q² was found by {scheme}, in which each left-out value was predicted from the other values of its sample "
        "and all preprocessing was learned again in each fold.",
        scheme=latent.scree.scheme,
    )
    return [sentences(*found, cite(validation, sources.CROSS_VALIDATION))]


def _how_chosen(model: Model) -> str:
    if model.recipe.components:
        return Message("That number was set by the analyst.")
    if model.recipe.component_rule == "eigenvalue":
        return Message("Those with an eigenvalue above the mean, which is 1 for autoscaled data, were kept.")
    if model.recipe.component_rule == "cumulative":
        return Message(
            "That is the fewest that together explain {share:.0%} of the variance.", share=model.recipe.cumulative_share
        )
    if model.latent.scree.q2 is None:
        return Message("That is the default for so few samples.")
    return Message(
        "That number was chosen by cross-validation, as the fewest within one standard error of the best, with a "
        "component counting only if it raised Q² by 0.01."
    )


def _explained(model: Model) -> str:
    latent = model.latent
    shares = [
        Message("{component} {share:.1%}", component=latent.name(place), share=latent.explained[place])
        for place in range(latent.components)
    ]
    numbers: dict[str, Any] = {"count": latent.components, "total": explained_share(model), "shares": listing(shares)}
    if model.latent.supervision:
        return Message(
            "The one component described {total:.1%} of the variation in the measurements (R²X).",
            plural="The {count} components described {total:.1%} of the variation in the measurements (R²X: {shares}).",
            **numbers,
        )
    if model.pipeline.scaling.method == "none":
        return Message(
            "The one component explained {total:.1%} of the uncentred sum of squares.",
            plural="The {count} components explained {total:.1%} of the uncentred sum of squares ({shares}).",
            **numbers,
        )
    return Message(
        "The one component explained {total:.1%} of the variance.",
        plural="The {count} components explained {total:.1%} of the variance ({shares}).",
        **numbers,
    )


def _predicted(model: Model) -> str:
    if (q2 := model.q2) is None:
        return ""
    if q2 <= 0:
        return Message(
            "In cross-validation Q² was {q2}, so the components predicted left-out values no better than the mean.",
            q2=typeset(f"{q2:z.1%}"),
        )
    return Message("In cross-validation Q² was {q2:.1%}.", q2=q2)


def _largest(loadings: Floats, reach: int) -> list[int]:
    """The places of the largest loadings, passing over those within `reach` of a larger one."""
    sizes, places = np.abs(loadings), list[int]()
    for place in np.argsort(-sizes, kind="stable").tolist():
        if len(places) == _NAMED or sizes[place] < _LEAST_NAMED * sizes.max():
            break
        if sizes[place] == sizes[max(0, place - reach) : place + reach + 1].max():
            places.append(place)
    return places


def _weights(model: Model, component: int) -> str:
    grid, loadings, name = model.pipeline.chain.grid, model.latent.loadings[:, component], model.latent.name(component)
    if not grid.axis:
        variables = [
            Message("{variable} ({loading})", variable=grid.names[place], loading=typeset(f"{loadings[place]:+.2f}"))
            for place in _largest(loadings, 0)
        ]
        return Message("{component} loaded most on {variables}.", component=name, variables=listing(variables))
    places = _largest(loadings, round(_BAND * len(grid)))
    positions: str = listing(f"{grid.positions[place]:.5g}" for place in places)
    if grid.axis.unit:
        positions = Message("{positions} {unit}", positions=positions, unit=grid.axis.unit)
    return Message(
        "{component} had its largest loading at {positions}.",
        plural="{component} had its largest loadings at {positions}.",
        count=len(places),
        component=name,
        positions=positions,
    )


def _class_positions(model: Model, component: int) -> str:
    """Only what can be read from the scores themselves."""
    labels, scores = np.array(model.rows.classes, object), model.rows.coordinates[:, component]
    by_class = {name: scores[labels == name] for name in dict.fromkeys(filter(None, labels))}
    low, high = (pick(by_class, key=lambda name: by_class[name].mean()) for pick in (min, max))
    if low == high:
        return ""
    facts = {
        "component": model.latent.name(component),
        "low": low,
        "high": high,
        "low_mean": figures(by_class[low].mean(), 3),
        "high_mean": figures(by_class[high].mean(), 3),
    }
    if by_class[low].max() < by_class[high].min():
        return Message(
            "On {component} the mean score was lowest for {low} ({low_mean}) and highest for {high} "
            "({high_mean}), and the scores of these two classes did not overlap.",
            **facts,
        )
    return Message(
        "On {component} the mean score was lowest for {low} ({low_mean}) and highest for {high} "
        "({high_mean}), but the scores of these two classes overlapped.",
        **facts,
    )


def _loading_sentences(model: Model) -> list[str]:
    return [_weights(model, component) for component in range(min(model.components, _DESCRIBED))]


def _pca_results(scene: Scene) -> list[str]:
    model = scene.model
    paragraphs: list[str] = [sentences(_explained(model), _predicted(model), *_loading_sentences(model))]
    if len(set(model.rows.classes or ()) - {None}) > 1:
        positions = [_class_positions(model, component) for component in range(min(model.components, 2))]
        paragraphs.append(sentences(*positions, Message("This describes the samples, and is no test of a difference.")))
    return paragraphs


def _other_results(scene: Scene) -> list[str]:
    """A supervised model parts even noise by class, so nothing is read from its scores here."""
    model = scene.model
    return [sentences(_explained(model), *_loading_sentences(model), model.caveat)]


SECTIONS = (
    SectionKind(
        key="pca",
        title=Message("Principal component analysis"),
        summary=Message("The explained variance, the scores and the loadings."),
        group=Group.MODEL,
        results=_pca_results,
        methods=_pca_methods,
        figures=lambda scene: ["variance", "scores", "loadings"],
        tables=("eigenvalues", "loadings"),
        available=lambda scene: is_pca(scene.model),
        training_only=True,
        describes_model=True,
    ),
    SectionKind(
        key="components",
        title=Message("Scores and loadings"),
        summary=Message("The explained variance, the scores and the loadings."),
        group=Group.MODEL,
        results=_other_results,
        figures=lambda scene: ["scores", "loadings"],
        tables=("component-variance", "loadings"),
        available=lambda scene: not is_pca(scene.model),
        training_only=True,
    ),
)
