"""What the subcommands say of tables and models."""

import sys
from collections.abc import Iterable
from typing import TextIO

from pcastudio.core.data.dataset import Dataset
from pcastudio.core.data.summary import what_was_read
from pcastudio.core.messages import say
from pcastudio.core.model.model import Model


def say_what_was_read(data: Dataset, stream: TextIO) -> None:
    print(f"{data.title}: {say(what_was_read(data))}", file=stream)


def tell_of_model(model: Model) -> None:
    tell(model.source.name, (*model.notices, *(model.classifier.messages if model.classifier else ())))


def tell(name: str, notices: Iterable[str]) -> None:
    for notice in notices:
        print(f"{name}: {say(notice)}", file=sys.stderr)
