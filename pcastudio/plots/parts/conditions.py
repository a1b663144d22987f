"""What the registry's entries ask of a scene: whether a plot suits it, and what its axes mean."""

from pcastudio.core.scene import Scene
from pcastudio.plots.parts.wording import shown_pcs


def is_spectral(scene: Scene) -> bool:
    return scene.model.pipeline.chain.source.axis is not None


def has_measurements(scene: Scene) -> bool:
    return any(projection.data for projection in scene.projections)


def has_spectra(scene: Scene) -> bool:
    return is_spectral(scene) and has_measurements(scene)


def class_count(scene: Scene) -> int:
    """A provisional model has no classifier yet, and its plots should not come and go."""
    if scene.model.provisional:
        return len(set(scene.training.classes or ()) - {None})
    return len(scene.model.judge.classes) if scene.model.judge else 0


def signed_components(scene: Scene, count: int = 2) -> str:
    flipped = scene.model.recipe.flipped
    return " ".join(str(-pc - 1 if pc in flipped else pc + 1) for pc in shown_pcs(scene, count))


def component_count(scene: Scene) -> str:
    return str(scene.model.components)


def response_name(scene: Scene) -> str:
    return scene.model.calibration.response if scene.model.calibration else ""


def every_sign(scene: Scene) -> str:
    return str(sorted(scene.model.recipe.flipped))


def method_key(scene: Scene) -> str:
    judge = scene.model.judge
    if not judge:
        return ""
    return f"{scene.model.recipe.method} {sorted(judge.components.values())}"
