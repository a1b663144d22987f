"""A picture of some of a plot's marks, which is painted a few milliseconds at a time.

Marks are not items of their own, as 5,000 spectra would then take half a second for every frame. While a picture is
out of date, the view box moves and stretches the old one.
"""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass

import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter, QTransform

from pcastudio.gui.canvas.surface import PainterSurface
from pcastudio.plots.render.extent import Frame
from pcastudio.plots.render.painting import Steps
from pcastudio.plots.render.surface import Box, Surface

Job = Callable[[Surface], Steps]
_FINISHED = object()


@dataclass
class _Draft:
    frame: Frame
    job: Job
    image: QImage | None = None
    painter: QPainter | None = None
    steps: Steps | None = None
    seconds: float = 0.0


class Layer(pg.GraphicsObject):
    def __init__(self) -> None:
        super().__init__()
        self.seconds = 0.0  # how long its picture takes to paint, as far as is known
        self._image: QImage | None = None
        self._bounds = QRectF()
        self._draft: _Draft | None = None

    @property
    def busy(self) -> bool:
        return self._draft is not None

    def clear(self) -> None:
        self._image, self._draft, self.seconds = None, None, 0.0

    def start(self, frame: Frame, job: Job) -> None:
        """Any picture that is on show stays until the new one is whole; with none, the new one is seen to grow."""
        self._draft = _Draft(frame, job)

    def advance(self, until: float, density: float, family: str) -> None:
        draft, began = self._draft, time.perf_counter()
        if draft is None:
            return
        box = draft.frame.box
        left, top = math.floor(box.left * density + 1e-6), math.floor(box.top * density + 1e-6)
        if draft.image is None or draft.painter is None:
            width, height = math.ceil(box.right * density - 1e-6) - left, math.ceil(box.bottom * density - 1e-6) - top
            draft.image, draft.painter = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied), QPainter()
            draft.image.setDevicePixelRatio(density)
            draft.image.fill(0)
        draft.painter.begin(draft.image)
        try:
            draft.painter.translate(-left / density, -top / density)
            draft.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draft.steps = draft.steps or draft.job(PainterSurface(draft.painter, family))
            while self._draft and (time.perf_counter() < until):
                if next(draft.steps, _FINISHED) is _FINISHED:
                    self._draft = None
        finally:
            draft.painter.end()
        draft.seconds += time.perf_counter() - began
        self.seconds = max(self.seconds, draft.seconds) if self._draft else draft.seconds
        if self._draft is None or self._image is None:
            size = draft.image.deviceIndependentSize()
            origin = left / density, top / density
            self._show(draft.image, draft.frame, Box(*origin, origin[0] + size.width(), origin[1] + size.height()))

    def _show(self, image: QImage, frame: Frame, box: Box) -> None:
        self.prepareGeometryChange()
        self._image, self._bounds = image, QRectF(0, 0, box.width, box.height)
        x, y = frame.x, frame.y
        across, down = (x.high - x.low) / (x.end - x.start), (y.high - y.low) / (y.end - y.start)
        self.setTransform(QTransform(across, 0, 0, down, x.data(box.left), y.data(box.top)))

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(self, painter: QPainter, *_: object) -> None:
        if self._image is not None:
            painter.drawImage(self._bounds, self._image)
