"""From a source to a table that the user has agreed to: reading it, and the preview where there is doubt."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pcastudio.core.data.dataset import Dataset
from pcastudio.core.errors import Error
from pcastudio.core.messages import Message, say
from pcastudio.gui.commands.saving import Saving
from pcastudio.gui.widgets import prompts

if TYPE_CHECKING:
    from pcastudio.files.reading import Reader
    from pcastudio.files.tables.layout.sheets import Reading


@dataclass(frozen=True, eq=False)
class Origin:
    source: Any  # as `read` takes it
    options: dict[str, Any]

    @property
    def paths(self) -> list[Path]:
        sources = self.source if isinstance(self.source, list) else [self.source]
        return [source for source in sources if isinstance(source, Path)]

    def first_reading(self) -> "tuple[Reader, Reading]":
        from pcastudio.files.options import model_and_choices
        from pcastudio.files.reading import Reader

        of_model, choices = model_and_choices(self.options)
        reader = Reader(self.source, **of_model)
        return reader, reader.attempt(choices)

    def attempt(self) -> Dataset | Error:
        outcome = self.first_reading()[1].outcome
        return outcome.with_traceback(None) if isinstance(outcome, Error) else outcome


Use = Callable[[Dataset, Origin], object]


def grouped(paths: Sequence[Path]) -> list[Any]:
    from pcastudio.files.sources import group_sources

    return group_sources(paths)


class Importing:
    def __init__(self, saving: Saving) -> None:
        self._saving, self._session = saving, saving.session
        # Kept outside the project, so that a shared file holds no local paths.
        self._origins: list[tuple[Dataset, Origin]] = []
        self._session.started.connect(self._origins.clear)

    def read(self, origin: Origin, use: Use, unread: Callable[[], object]) -> None:
        def done(first: "tuple[Reader, Reading]") -> None:
            outcome = first[1].outcome
            if outcome.questions:
                self.preview(origin, use, unread, first)
            elif isinstance(outcome, Error):
                failed(outcome)
            else:
                use(outcome, origin)

        def failed(error: Error) -> None:
            unread()
            self._session.refused.emit(say(error.message))

        self._session.worker.submit(object(), Message("Reading"), origin.first_reading, done, failed, unread)

    def read_or_preview(self, origin: Origin, use: Use) -> None:
        """With choices that may not suit the file: the preview then says why, and lets the user mend them."""

        def done(first: "tuple[Reader, Reading]") -> None:
            outcome = first[1].outcome
            if isinstance(outcome, Error) or outcome.questions:
                self.preview(origin, use, first=first)
            else:
                use(outcome, origin)

        self._session.worker.submit(object(), Message("Reading"), origin.first_reading, done)

    def preview(
        self,
        origin: Origin,
        use: Use,
        unread: Callable[[], object] | None = None,
        first: "tuple[Reader, Reading] | None" = None,
    ) -> None:
        from pcastudio.gui.dialogs.import_preview import ImportPreview

        dialog = ImportPreview(origin.source, origin.options, self._session.worker, self._saving.window, first)

        def accepted() -> None:
            assert dialog.dataset is not None
            use(dialog.dataset, replace(origin, options=dialog.options))

        if unread:
            dialog.rejected.connect(unread)
        prompts.show(dialog, accepted)

    def register(self, data: Dataset, origin: Origin) -> None:
        """`data` is the table as the project holds it."""
        self._origins.append((data, origin))
        self._saving.inputs.update(path.resolve() for path in origin.paths)

    def as_read(self, data: Dataset) -> tuple[Dataset, Origin] | None:
        """This table before any edit, and where it came from; None if this window did not read it."""
        for known, origin in reversed(self._origins):
            # Identities survive every edit, and tell two files of one name apart.
            if known.name == data.name and data.ids[0] in known.ids:
                return known, origin
        return None
