"""What a Methods section says of the cells that held no plain number."""

from collections.abc import Sequence

import numpy as np

from pcastudio.core.data import gaps
from pcastudio.core.data.dataset import Dataset
from pcastudio.core.data.source import Source
from pcastudio.core.messages import Joint, Message, listing

_MOST_LIMITS = 20
_CHOICES = {
    ("text_cells", "missing"): Message(
        "Values below the detection limit, and other cells with text in place of a number, were treated as missing."
    ),
    ("text_cells", "zero"): Message(
        "Values below the detection limit, and other cells with text in place of a number, were set to zero."
    ),
    ("blanks", "missing"): Message("Empty cells were treated as missing."),
    ("blanks", "zero"): Message("Empty cells were set to zero."),
    ("annotated", "number"): Message("Values written with a unit or a sign, such as >100, were used as they stood."),
    ("annotated", "fraction"): Message("Values written as percentages were divided by 100."),
    ("annotated", "text"): Message("Values written with a unit or a sign, such as >100, were not taken for numbers."),
}


def cell_sentences(source: Source, tests: Sequence[Dataset | None] = ()) -> list[Message]:
    """`tests` are test tables in the model's variables, whose cells below the limit are told of too."""
    choices = source.choices
    said = [sentence for (key, choice), sentence in _CHOICES.items() if choices.get(key) == choice]
    in_tests = any(gaps.variables_below_limit(test) for test in tests if test is not None)
    if np.isnan(source.low_values.substitutes).all():
        said.insert(
            0, Message("Values below a stated limit were set to half that limit; other text counted as missing.")
        )
    elif choices.get("text_cells", "half") == "half" and (source.low_values.counts.any() or in_tests):
        said = _below_limit(source) + said
        if any(gaps.were_set_as_in_training(test) for test in tests if test is not None):
            said.append(Message("Such test values were kept within the range of the training set's own low values."))
    if codes := gaps.missing_codes(choices.get("missing_code", gaps.NO_CODE)):
        written = listing((f"{code:g}" for code in codes), joint=Joint.OR)
        said.append(Message("A value of {codes} was taken to mean that none was measured.", codes=written))
    if "block" in choices:
        said.append(Message("The values were those of “{block}” in each file.", block=choices["block"]))
    return said


def _below_limit(source: Source) -> list[Message]:
    said = [
        Message(
            "Values below the detection limit were replaced by half of that limit or, where none was stated, by a "
            "fifth of the variable's smallest positive value in the training set."
        )
    ]
    if count := int(source.low_values.counts.sum()):
        said.append(
            Message(
                "This applied to {count:,} training value.",
                plural="This applied to {count:,} training values.",
                count=count,
            )
        )
    if limits := gaps.detection_limits(source.choices.get("detection_limits", ())):
        pairs = [Message("{limit:g} for {variable}", limit=limit, variable=name) for name, limit in limits.items()]
        said.append(Message("The detection limit was taken as {limits}.", limits=listing(pairs, _MOST_LIMITS)))
    return said
