"""What a supervised model is to predict, and the training rows that have it."""

from dataclasses import dataclass, replace

import numpy as np

from pcastudio.core.data.dataset import Dataset
from pcastudio.core.data.names import pair_names
from pcastudio.core.errors import Error
from pcastudio.core.messages import About, Message, listing
from pcastudio.core.numerics.arrays import Flags, Floats, Ints, among, pick
from pcastudio.core.pls import notices
from pcastudio.core.pls.reference_values import measured, possible_responses
from pcastudio.core.training.preparation import Training, prepare
from pcastudio.core.training.recipe import CALIBRATION_KINDS, KINDS, Recipe

FEWEST_SAMPLES = 5
MOST_CLASSES = 30


@dataclass(frozen=True, eq=False, kw_only=True)
class Response:
    values: Floats  # rows x responses. Two classes give one 0/1 column, for the second; more give one each.
    classes: tuple[str, ...] = ()  # sorted, so that the order of the rows plays no part
    codes: Ints | None = None  # each row's place among the classes

    @staticmethod
    def of(training: Training, recipe: Recipe) -> "Response":
        if recipe.kind in CALIBRATION_KINDS:
            return _amounts(training, str(recipe.response))
        labels = np.array(training.data.classes, object)
        classes, codes = np.unique(labels, return_inverse=True)
        _check_classes(classes.tolist(), codes, training.groups, recipe)
        if recipe.compared == (classes[0],):
            # The second class is the positive one, whose ROC and fold changes are given.
            classes, codes = classes[::-1], 1 - codes
        return Response(values=indicators(codes, len(classes)).T, classes=tuple(classes.tolist()), codes=codes)


def indicators(codes: Ints, classes: int) -> Floats:
    """From ... x rows of class numbers to ... x responses x rows."""
    wanted = np.array([1]) if classes == 2 else np.arange(classes)
    return (codes[..., None, :] == wanted[:, None]).astype(float)


def rest_of(name: str) -> str:
    """The class that all others make together. It reads alike in every language."""
    return f"≠ {name}"


def without_variable(data: Dataset, name: str) -> Dataset:
    column = pair_names([name], data.variables).get(name)
    return data if column is None else data.take_columns(np.flatnonzero(np.array(data.variables) != column))


def prepare_supervised(table: Dataset, recipe: Recipe) -> Training:
    if recipe.kind in CALIBRATION_KINDS:
        table, recipe, said = _for_calibration(table, recipe)
    else:
        table, recipe, said = _for_classes(table, recipe)
    if recipe.scaling == "none":
        recipe = replace(recipe, scaling="center")
        said.append(notices.CENTRED())
    training = prepare(table, recipe)
    if training.samples < FEWEST_SAMPLES:
        raise Error(
            Message(
                "{kind} needs at least {fewest} samples to be validated, and there are {found}, with replicates "
                "counted as one. Use PCA, or measure more samples.",
                kind=KINDS[recipe.kind],
                fewest=FEWEST_SAMPLES,
                found=training.samples,
            )
        )
    return replace(training, notices=(*said, *training.notices))


def _for_calibration(table: Dataset, recipe: Recipe) -> tuple[Dataset, Recipe, list[str]]:
    name = recipe.response
    values = measured(table, name) if name else None
    if name is None or values is None:
        raise Error(_no_such_response(table, name))
    if np.isinf(values).any():
        sample = table.samples[int(np.isinf(values).argmax())]
        raise Error(
            Message(
                "{response} of sample {sample} is infinite. Correct that cell or clear it.",
                response=name,
                sample=sample,
            )
        )
    lacking = _newly_left_out(table, recipe, np.isnan(values))
    said: list[str] = []
    if lacking.any():
        said.append(notices.NO_RESPONSE(_about(table, lacking), response=name, names=_names(table, lacking)))
    among_variables = frozenset(pair_names([name], table.variables).values())
    recipe = replace(_without(table, recipe, lacking), excluded_variables=recipe.excluded_variables | among_variables)
    return replace(table, numbers={**table.numbers, name: values}), recipe, said


def _no_such_response(table: Dataset, name: str | None) -> Message:
    offered = listing(possible_responses(table), most=12)
    if not offered:
        return Message("A calibration needs a column of reference values beside the spectra, and this table has none.")
    if name is None:
        return Message("Say which column the calibration is to predict. The choices are {offered}.", offered=offered)
    return Message(
        "There is no number column {name!r} to predict. The choices are {offered}.", name=name, offered=offered
    )


def _for_classes(table: Dataset, recipe: Recipe) -> tuple[Dataset, Recipe, list[str]]:
    if not table.classes:
        raise Error(
            Message(
                "{kind} tells classes apart, and this table has none. Import it with a column of classes.",
                kind=KINDS[recipe.kind],
            )
        )
    if unknown := [name for name in recipe.compared if name not in table.classes]:
        raise Error(Message("There is no class named {names} in the training set.", names=listing(unknown)))
    unlabelled = _newly_left_out(table, recipe, np.array([label is None for label in table.classes]))
    said: list[str] = []
    if unlabelled.any():
        said.append(notices.NO_CLASS(_about(table, unlabelled), names=_names(table, unlabelled)))
    recipe = _without(table, recipe, unlabelled | recipe.not_compared(table))
    return against_the_rest(table, recipe), recipe, said


def against_the_rest(data: Dataset, recipe: Recipe) -> Dataset:
    """With the other classes merged, where the recipe sets one class against them."""
    if len(recipe.compared) != 1 or not data.classes or recipe.kind in (*CALIBRATION_KINDS, "pca"):
        return data
    (chosen,) = recipe.compared
    return data.regrouped(tuple(label if label in (chosen, None) else rest_of(chosen) for label in data.classes))


def _amounts(training: Training, name: str) -> Response:
    values = training.data.numbers[name]
    if values.min() == values.max():
        raise Error(Message("{response} is the same in every sample, so there is nothing to calibrate.", response=name))
    return Response(values=values[:, None])


def _check_classes(classes: list[str], codes: Ints, groups: Ints, recipe: Recipe) -> None:
    kind = KINDS[recipe.kind]
    sizes = np.bincount(np.unique(groups * len(classes) + codes) % len(classes))
    if np.count_nonzero(sizes >= 2) < 2:
        raise Error(
            Message(
                "{kind} needs two classes with at least two samples each, with replicates counted as one.", kind=kind
            )
        )
    if len(classes) > MOST_CLASSES:
        raise Error(
            Message(
                "{kind} takes at most {most} classes, and there are {found}. Check that the right column is the class.",
                kind=kind,
                most=MOST_CLASSES,
                found=len(classes),
            )
        )
    if recipe.kind == "oplsda" and len(classes) > 2:
        raise Error(
            Message(
                "OPLS-DA tells two classes apart, and this table has {classes}. Choose a pair to compare, or one "
                "class against the rest, or use PLS-DA.",
                classes=listing(classes),
            )
        )


def _newly_left_out(table: Dataset, recipe: Recipe, rows: Flags) -> Flags:
    return rows & ~among(table.ids, recipe.excluded_samples)


def _without(table: Dataset, recipe: Recipe, rows: Flags) -> Recipe:
    return replace(recipe, excluded_samples=recipe.excluded_samples | set(table.ids[rows].tolist()))


def _about(table: Dataset, rows: Flags) -> About:
    return About(samples=tuple(table.ids[rows].tolist()))


def _names(table: Dataset, rows: Flags) -> Message:
    return listing(pick(table.samples, np.flatnonzero(rows)))
