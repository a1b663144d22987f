"""The options of the model bar."""

from dataclasses import replace

from pcastudio.core.classes.methods import CLASS_METHODS
from pcastudio.core.messages import Joint, Message, Series, sentences
from pcastudio.core.preprocessing.scaling import SCALINGS
from pcastudio.core.training.recipe import CALIBRATION_KINDS, COMPONENT_RULES, LIMITS
from pcastudio.core.workspace.project import Project
from pcastudio.gui.options.option import Count, Option, Pick, Press, View


def can_refit(view: View) -> bool:
    return view.project.entry.data is not None


def _steps(view: View) -> str:
    steps = view.project.entry.recipe.steps
    return Series((step.title for step in steps), Joint.COMMA) if steps else Message("None", context="steps")


def _components(view: View) -> int:
    return view.project.entry.recipe.components or view.scene.model.components


def _component_bounds(view: View) -> tuple[int, int]:
    model = view.scene.model
    samples = len(model.rows.samples)
    if model.pipeline.scaling.method != "none":
        samples -= 1  # centring uses one up
    return 1, max(min(samples, len(model.pipeline.chain.grid)), model.components)


def _suggestion(view: View) -> str:
    return view.scene.model.latent.scree.why


def _rules(view: View) -> dict[str | None, str]:
    rules: dict[str | None, str] = {"cv": COMPONENT_RULES["cv"]}
    if view.project.entry.recipe.kind == "pca":  # the other rules are about eigenvalues
        rules.update(COMPONENT_RULES.items())
    return rules | {None: Message("Fixed number")}


def _rule(view: View) -> str | None:
    recipe = view.project.entry.recipe
    return recipe.component_rule if recipe.components is None else None


def _set_rule(view: View, rule: str | None) -> Project:
    if rule is None:
        return view.project.with_recipe(components=_components(view))
    return view.project.with_recipe(components=None, component_rule=rule)


def _has_class_method(view: View) -> bool:
    return view.project.entry.recipe.kind not in CALIBRATION_KINDS and view.scene.model.rows.classes is not None


def _method_in_brief(view: View) -> str:
    """The default's full name has no room in the bar."""
    method = view.project.entry.recipe.method
    return Message("Mahalanobis") if method == "default" else CLASS_METHODS[method].title


def _method_in_full(view: View) -> str:
    method = CLASS_METHODS[view.project.entry.recipe.method]
    return sentences(Message("Class method: {name}.", name=method.title), method.summary)


CHOICE: tuple[Option, ...] = (
    Pick(
        key="model",
        title=Message("Model"),
        tip=Message("The model shown, which makes the predictions."),
        icon="cube-outline",
        applies=lambda view: len(view.project.entries) > 1,
        choices=lambda view: {place: entry.name for place, entry in enumerate(view.project.entries)},
        value=lambda view: view.project.current,
        change=lambda view, place: replace(view.project, current=place),
        undo=Message("Switch model"),
    ),
)
SETTINGS: tuple[Option, ...] = (
    Press(key="preprocessing", title=Message("Preprocessing"), caption=_steps, detail=_steps),
    Press(
        key="compare_preprocessing",
        title=Message("Compare"),
        # The other kinds need the room for their classes or response, and have it in the Model menu.
        applies=lambda view: can_refit(view) and view.project.entry.recipe.kind == "pca",
    ),
    Pick(
        key="scaling",
        title=Message("Scaling"),
        tip=Message(
            "Autoscale (UV scaling in SIMCA, Z-scores in SPSS, the correlation matrix in Origin) gives variables in "
            "different units equal weight. Centre (Ctr, the covariance matrix) suits spectra. "
            "Pareto (Par) lies between."
        ),
        enabled=can_refit,
        choices=lambda view: SCALINGS,
        value=lambda view: view.project.entry.recipe.scaling or view.scene.model.pipeline.scaling.method,
        change=lambda view, scaling: view.project.with_recipe(scaling=scaling),
        undo=Message("Change scaling"),
    ),
    Count(
        key="components",
        title=Message("Components"),
        tip=Message("How many components the model has. SPSS calls them factors."),
        enabled=can_refit,
        detail=_suggestion,
        bounds=_component_bounds,
        value=_components,
        change=lambda view, count: view.project.with_recipe(components=count),
        undo=Message("Change components"),
    ),
    Pick(
        key="component_rule",
        title=Message("Rule for the number of components"),
        tip=Message("What decides the number of components."),
        labelled=False,
        enabled=can_refit,
        choices=_rules,
        value=_rule,
        change=_set_rule,
        undo=Message("Change components"),
    ),
    Count(
        key="cumulative_share",
        title=Message("At least (%)"),
        tip=Message("The model gets the fewest components that explain this share of the variance."),
        applies=lambda view: _rule(view) == "cumulative",
        enabled=can_refit,
        bounds=lambda view: (1, 99),
        value=lambda view: round(100 * view.project.entry.recipe.cumulative_share),
        change=lambda view, percent: view.project.with_recipe(cumulative_share=percent / 100),
        undo=Message("Change components"),
    ),
    Press(
        key="settings",
        title=Message("Class method"),
        applies=_has_class_method,
        caption=_method_in_brief,
        detail=_method_in_full,
    ),
    Press(
        key="settings",
        title=Message("Limits"),
        applies=lambda view: not _has_class_method(view),
        caption=lambda view: LIMITS[view.project.entry.recipe.limits],
    ),
)
