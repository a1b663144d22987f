"""The notices of the data, the model and the test files, as one list with the most urgent first."""

from dataclasses import dataclass

from pcastudio.core.messages import About, Message, Notice, Remedy, Severity, as_notice, say, tr
from pcastudio.core.model.projection import Projection
from pcastudio.gui.state.session import Session


@dataclass(frozen=True, kw_only=True)
class Note:
    text: str  # a Message
    severity: Severity
    about: About
    remedy: Remedy | None
    source: str  # the file that it is about, or a Message for the model
    test_place: int | None = None  # where it is about a test file

    @property
    def shown_text(self) -> str:
        if self.test_place is None:
            return say(self.text)
        return tr("{file}: {note}", file=self.source, note=self.text)


def notes_of(session: Session) -> list[Note]:
    if not (scene := session.scene):
        return []
    model = scene.model
    source = model.pipeline.source
    of_model = [*model.notices, *(model.classifier.messages if model.classifier else ())]
    notes = [_note(as_notice(text), Message("Model")) for text in of_model]
    notes += [_note(as_notice(text), source.name) for text in source.notices]
    for place, test in enumerate(session.project.tests):
        result = session.outcome.result(test) if session.outcome and test.visible else None
        if isinstance(result, Projection):
            notes += [_note(as_notice(text), test.data.name, place) for text in result.notices]
    notes.sort(key=_urgency, reverse=True)
    if caveat := model.latent.caveat:
        # Its score plot is on show, and looks convincing.
        notes.insert(0, _note(as_notice(caveat), Message("Model")))
    return list(dict.fromkeys(notes))


def _note(notice: Notice, source: str, test_place: int | None = None) -> Note:
    return Note(
        text=notice,
        severity=notice.severity,
        about=notice.about,
        remedy=notice.remedy,
        source=source,
        test_place=test_place,
    )


def _urgency(note: Note) -> tuple[Severity, int]:
    """Of equal severity, the note that points more exactly comes first: one cell is the likeliest to be an error."""
    return note.severity, sum(1 for named in (note.about.samples, note.about.variables) if named)
