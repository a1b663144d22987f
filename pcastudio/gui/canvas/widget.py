"""The widget that shows a drawing and answers the mouse and the keys."""

from dataclasses import dataclass, field, replace
from typing import Literal, get_args

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, QSize, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFontInfo,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from pcastudio.core.arrays import Floats, Ints
from pcastudio.gui.canvas.overlays import Hover, paint_outline
from pcastudio.gui.canvas.pane import Look, Pane
from pcastudio.gui.canvas.surface import text_measure
from pcastudio.gui.canvas.view import SheetView
from pcastudio.plots.marks import MUTED, Drawing, Panels, Plot, plots_of, with_plots
from pcastudio.plots.render import picking
from pcastudio.plots.render.extent import View, home_view
from pcastudio.plots.render.highlight import Selection
from pcastudio.plots.render.inks import Inks, lightness
from pcastudio.plots.render.layout import Sheet, lay_out
from pcastudio.plots.render.lettering import Lettering
from pcastudio.plots.render.surface import Box, Pen, Surface

Tool = Literal["select", "lasso", "pan", "zoom", "rotate", "range"]
TOOLS: tuple[Tool, ...] = get_args(Tool)
_Button, _Cursor, _Key = Qt.MouseButton, Qt.CursorShape, Qt.Key
_CURSORS = {
    "select": _Cursor.ArrowCursor,
    "lasso": _Cursor.CrossCursor,
    "pan": _Cursor.OpenHandCursor,
    "zoom": _Cursor.CrossCursor,
    "rotate": _Cursor.SizeAllCursor,
    "range": _Cursor.SizeHorCursor,
}
_ARROWS = {_Key.Key_Left: (-1, 0), _Key.Key_Right: (1, 0), _Key.Key_Up: (0, -1), _Key.Key_Down: (0, 1)}
_ADDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
_REACH, _CLICK = 8.0, 4.0  # pixels: how near a mark is hit, and how far a click may slip
_ZOOM_STEP, _PAN_STEP, _TURN_STEP = 1.25, 0.1, 12.0
_CLOSEST, _FURTHEST = 1e-7, 1e3  # of the whole range


@dataclass
class _Drag:
    action: str  # a tool, or "label"
    button: Qt.MouseButton
    panel: int | None
    trail: list[tuple[float, float]]
    moved: bool = False
    label: int = 0
    grip: tuple[float, float] = field(default=(0.0, 0.0))  # from the pointer to the label's centre


class Canvas(QWidget):
    selected = Signal(object, bool)  # sample ids, and whether they add to the selection
    variables_selected = Signal(object, bool)
    activated = Signal(object)  # a sample's id
    label_moved = Signal(str, float, float)
    rotated = Signal(float, float)  # pixels to the right and down
    range_dragged = Signal(float, float)
    context_requested = Signal(QPoint)
    zoom_changed = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._drawing: Drawing | None = None
        self._message = ""
        self._view: SheetView | None = None
        self._zooms: dict[int, View] = {}
        self._selection = Selection()
        self._tool: Tool = "select"
        self._drag: _Drag | None = None
        self._hover: Hover | None = None
        self._keyed_panel = 0
        self._focused_by_key = False
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAccessibleName("Plot")

    @property
    def drawing(self) -> Drawing | None:
        return self._drawing

    @property
    def message(self) -> str:
        return self._message

    @property
    def tool(self) -> Tool:
        return self._tool

    @property
    def hover_text(self) -> str:
        return self._hover.text if self._hover else ""

    @property
    def sheet(self) -> Sheet | None:
        """Where everything lies, in the widget's pixels."""
        return self._view.sheet if self._view and self._drawing else None

    @property
    def panes(self) -> list[Pane]:
        return self._view.panes if self._view else []

    @property
    def busy(self) -> bool:
        """Whether some marks are still to be painted."""
        return self._view is not None and self._view.busy

    def show_drawing(self, drawing: Drawing | None, keep_zoom: bool = False) -> None:
        if not (keep_zoom and drawing and len(plots_of(drawing)) == len(self.panes)):
            self._zooms = {}
        # Turning a plot replaces the drawing at every move. Any other drag would end on marks that are gone.
        if self._drag and self._drag.action != "rotate" and not (keep_zoom and self._drag.action == "pan"):
            self._drag = None
        self._drawing, self._message, self._hover = drawing, "", None
        self.setAccessibleDescription(drawing.caption if drawing else "")
        self._lay_out(afresh=True)

    def show_message(self, text: str) -> None:
        self.show_drawing(None)
        self._message = text
        self.setAccessibleDescription(text)

    def set_selection(self, ids: Ints) -> None:
        self._show_selection(replace(self._selection, samples=np.asarray(ids)))

    def set_variable_selection(self, columns: Ints) -> None:
        self._show_selection(replace(self._selection, variables=np.asarray(columns)))

    def set_tool(self, tool: Tool) -> None:
        self.setCursor(_CURSORS[tool])
        if tool != self._tool:
            self._tool, self._drag = tool, None

    def reset_zoom(self) -> None:
        if self._zooms:
            self._zooms = {}
            self._lay_out()
            self.zoom_changed.emit()

    def zoom(self) -> View | None:
        """The limits, low and high, that the user has zoomed a single plot to."""
        return self.panes[0].frame.view if self._zooms and isinstance(self._drawing, Plot) else None

    def zoomed_drawing(self) -> Drawing | None:
        """The drawing with the user's zoom as the limits of each plot."""
        if self._drawing is None:
            return None
        plots = list(plots_of(self._drawing))
        for index in self._zooms:
            (x, y), plot = self.panes[index].frame.view, plots[index]
            plots[index] = replace(plot, x=replace(plot.x, limits=x), y=replace(plot.y, limits=y))
        return with_plots(self._drawing, plots)

    def position_of(self, x: float, y: float, panel: int = 0) -> QPoint:
        """The pixel at which these data values lie."""
        frame = self.panes[panel].frame
        return QPointF(float(frame.x.page(x)), float(frame.y.page(y))).toPoint()

    def finish(self) -> None:
        """Paint at once all that would be painted over the next frames, as before a screenshot."""
        if self._view:
            self._view.finish()

    def sizeHint(self) -> QSize:
        return QSize(520, 400)

    def minimumSizeHint(self) -> QSize:
        return QSize(160, 120)

    def _look(self) -> Look:
        palette, size = self.palette(), QFontInfo(self.font()).pixelSize()
        paper = palette.color(palette.ColorGroup.Active, palette.ColorRole.Base).name()
        ink = palette.color(palette.ColorGroup.Active, palette.ColorRole.Text).name()
        columns = self._drawing.columns if isinstance(self._drawing, Panels) else 1
        side = min(self.width(), 1.3 * self.height()) / columns
        size = max(min(size, 9), round(size * min(1.0, 0.65 + side / (110 * size))))
        family = self.font().family()
        accent = "#d81b9a" if lightness(paper) > 0.5 else "#ff7ad9"  # far from every class colour
        return Look(Inks(ink, paper), accent, Lettering(text_measure(family), size), family, self.devicePixelRatioF())

    def _lay_out(self, afresh: bool = False) -> None:
        if self._drawing is None and self._view is None:
            self.update()
            return
        look = self._look()
        sheet = Sheet(look.lettering)
        if self._drawing:
            size = max(self.width(), 60), max(self.height(), 60)
            sheet = lay_out(self._drawing, *size, look.lettering, self._zooms, 0.3, 1 / look.density)
        if self._view is None:
            self._view = SheetView(self, sheet, look)
            self._view.overlay = self._paint_overlay
            self._view.show_selection(self._selection)
        self._view.setGeometry(self.rect())
        self._view.show_sheet(sheet, look, afresh)
        self._view.setVisible(self._drawing is not None)
        if self._drawing is None:
            self.update()

    def _show_selection(self, selection: Selection) -> None:
        self._selection = selection
        if self._view:
            self._view.show_selection(selection)

    def _redraw(self) -> None:
        if self._view:
            self._view.redraw()

    def _paint_overlay(self, surface: Surface) -> None:
        assert self._view
        look, whole = self._view.look, Box(0, 0, self.width() - 1, self.height() - 1)
        if self._drag and (outline := self._outline(self._drag)) is not None:
            paint_outline(surface, outline, look)
        elif self._hover:
            self._hover.paint(surface, look, whole)
        if self._focused_by_key:
            surface.lines(*whole.outline(), Pen(self.palette().highlight().color().name(), 1.0))

    def paintEvent(self, _event: QPaintEvent) -> None:
        if self._drawing is None:
            inks = self._look().inks
            with QPainter(self) as painter:
                painter.fillRect(self.rect(), inks.paper)
                painter.setPen(inks.resolve(MUTED))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect().adjusted(20, 8, -20, -8), flags, self._message)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._hover = None
        self._lay_out()

    def event(self, event: QEvent) -> bool:
        kind = event.type()
        if kind in (QEvent.Type.PaletteChange, QEvent.Type.FontChange, QEvent.Type.DevicePixelRatioChange):
            self._lay_out()
        elif kind == QEvent.Type.Leave:
            self._hover = None
            self._redraw()
        elif kind in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            by_key = event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)  # type: ignore[attr-defined]
            self._focused_by_key = by_key and kind == QEvent.Type.FocusIn
            self._redraw()
        return super().event(event)

    def _panel_at(self, x: float, y: float) -> int | None:
        return next((i for i, pane in enumerate(self.panes) if pane.frame.box.grown(_REACH).holds(x, y)), None)

    def _label_at(self, panel: int, x: float, y: float) -> int | None:
        pane = self.panes[panel]
        if pane.outdated or not pane.labels:
            return None
        found = next((index for index, label in enumerate(pane.labels) if label.box.holds(x, y)), None)
        return found

    def _hover_at(self, x: float, y: float) -> Hover | None:
        panel = self._panel_at(x, y)
        if panel is not None and (frame := self.panes[panel].frame).box.holds(x, y):
            hit = picking.nearest(frame, x, y, _REACH)
            return Hover(hit.name if hit else picking.cell_name(frame, x, y), x, y, frame, hit)
        texts = [*self.sheet.texts, *(entry.text for entry in self.sheet.legend)] if self.sheet else []
        return next((Hover(text.whole, x, y) for text in texts if text.whole and text.box.holds(x, y)), None)

    def _keep_view(self, panel: int) -> None:
        """Take the pane's new range as the user's zoom."""
        pane = self.panes[panel]
        for (low, high), (first, last) in zip(pane.view, home_view(pane.frame.plot), strict=True):
            if not _CLOSEST < (high - low) / (last - first) < _FURTHEST or high - low < 1e-11 * abs(high):
                pane.setRange(xRange=pane.frame.view[0], yRange=pane.frame.view[1], padding=0)
                return
        self._zooms[panel], self._hover = pane.view, None
        self._lay_out()
        self.zoom_changed.emit()

    def _pan(self, panel: int, right: float, down: float) -> None:
        x, y = (pane := self.panes[panel]).frame.x, pane.frame.y
        pane.translateBy(x=x.low - x.data(x.start + right), y=y.low - y.data(y.start + down))
        self._keep_view(panel)

    def _magnify(self, panel: int, factor: float, x: float, y: float) -> None:
        pane = self.panes[panel]
        pane.scaleBy((1 / factor, 1 / factor), center=(pane.frame.x.data(x), pane.frame.y.data(y)))
        self._keep_view(panel)

    def _outline(self, drag: _Drag) -> Floats | None:
        if drag.panel is None or not drag.moved or drag.action not in ("select", "lasso", "zoom", "range"):
            return None
        box = self.panes[drag.panel].frame.box
        trail = np.clip(drag.trail, (box.left, box.top), (box.right, box.bottom))
        if drag.action == "lasso":
            return trail
        (x0, y0), (x1, y1) = trail[0], trail[-1]
        y0, y1 = (box.top, box.bottom) if drag.action == "range" else (y0, y1)
        return np.array([(x0, y0), (x1, y0), (x1, y1), (x0, y1)])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._drag and event.buttons() & self._drag.button and event.button() != self._drag.button:
            return
        x, y = event.position().x(), event.position().y()
        panel, action = self._panel_at(x, y), self._tool if event.button() == _Button.LeftButton else "pan"
        self._drag = drag = _Drag(action, event.button(), panel, [(x, y)])
        if panel is not None:
            self._keyed_panel = panel
            if action in ("select", "lasso", "rotate") and (label := self._label_at(panel, x, y)) is not None:
                centre = self.panes[panel].labels[label].box.centre
                drag.action, drag.label, drag.grip = "label", label, (centre[0] - x, centre[1] - y)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        x, y, drag = event.position().x(), event.position().y(), self._drag
        if drag is None:
            panel = self._panel_at(x, y)
            draggable = self._tool in ("select", "lasso") and panel is not None
            on_label = draggable and panel is not None and self._label_at(panel, x, y) is not None
            self.setCursor(_Cursor.SizeAllCursor if on_label else _CURSORS[self._tool])
            earlier, self._hover = self.hover_text, self._hover_at(x, y)
            if earlier or self.hover_text:
                self._redraw()
            return
        right, down = x - drag.trail[-1][0], y - drag.trail[-1][1]
        drag.moved = drag.moved or max(abs(right), abs(down)) >= _CLICK
        if not drag.moved or (drag.panel is None and drag.action != "rotate"):
            return
        drag.trail.append((x, y))
        self._hover = None
        if drag.action == "rotate":
            self.rotated.emit(right, down)
        elif drag.panel is not None and drag.action == "pan" and drag.panel < len(self.panes):
            self._pan(drag.panel, right, down)
        elif drag.panel is not None and drag.action == "label":
            self.panes[drag.panel].move_label(drag.label, x + drag.grip[0], y + drag.grip[1])
        self._redraw()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag = self._drag
        if drag is None or event.button() != drag.button:
            return
        self._drag, add = None, bool(event.modifiers() & _ADDING)
        self._redraw()
        if drag.button == _Button.RightButton and not drag.moved:
            self.context_requested.emit(event.globalPosition().toPoint())
        if drag.panel is None or drag.panel >= len(self.panes) or drag.button != _Button.LeftButton:
            return
        pane = self.panes[drag.panel]
        frame, outline = pane.frame, self._outline(drag)
        if not drag.moved:
            if drag.action != "range":
                self._select_at(pane, *drag.trail[0], add)
        elif drag.action == "label":
            label = pane.labels[drag.label]
            self.label_moved.emit(label.key, frame.x.data(label.box.centre[0]), frame.y.data(label.box.centre[1]))
        elif outline is not None and drag.action in ("select", "lasso"):
            self._select_inside(pane, outline, add)
        elif outline is not None and np.ptp(outline, axis=0).min() >= _CLICK:
            x, y = sorted(frame.x.data(outline[::2, 0]).tolist()), sorted(frame.y.data(outline[::2, 1]).tolist())
            if drag.action == "range":
                self.range_dragged.emit(*x)
            else:
                pane.setRange(xRange=x, yRange=y, padding=0)
                self._keep_view(drag.panel)

    def _select_at(self, pane: Pane, x: float, y: float, add: bool) -> None:
        hit = picking.nearest(pane.frame, x, y, _REACH)
        for signal, keys_of in ((self.selected, picking.samples_of), (self.variables_selected, picking.variables_of)):
            if hit and (keys := keys_of(hit.mark)) is not None:
                signal.emit(keys[hit.index : hit.index + 1], add)
                return
        self._select_inside(pane, np.empty((0, 2)), add)

    def _select_inside(self, pane: Pane, outline: Floats, add: bool) -> None:
        frame = pane.frame
        samples, variables = (
            picking.keys_inside(frame, outline, of) for of in (picking.samples_of, picking.variables_of)
        )
        for signal, keys in ((self.selected, samples), (self.variables_selected, variables)):
            if keys is not None and (len(keys) or not add):
                signal.emit(keys, add)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        x, y = event.position().x(), event.position().y()
        if event.button() != _Button.LeftButton or (panel := self._panel_at(x, y)) is None:
            self.mousePressEvent(event)
            return
        self._drag, hit = None, picking.nearest(self.panes[panel].frame, x, y, _REACH)
        if hit is None:
            self.reset_zoom()
        elif (ids := picking.samples_of(hit.mark)) is not None:
            self.activated.emit(int(ids[hit.index]))

    def wheelEvent(self, event: QWheelEvent) -> None:
        x, y = event.position().x(), event.position().y()
        if (panel := self._panel_at(x, y)) is None or self._drag or not event.angleDelta().y():
            event.ignore()
        else:
            self._magnify(panel, _ZOOM_STEP ** (event.angleDelta().y() / 120), x, y)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        # The mouse asks on release instead, since on some systems this event comes before a right drag can begin.
        if event.reason() != QContextMenuEvent.Reason.Mouse:
            self.context_requested.emit(self.mapToGlobal(self.rect().center()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, panel = _Key(event.key()), min(self._keyed_panel, len(self.panes) - 1)
        if key == _Key.Key_Escape and self._drag:
            self._drag = None
            self._lay_out(afresh=True)
        elif panel < 0 or self._drag:
            event.ignore()
        elif key in _ARROWS:
            (right, down), box = _ARROWS[key], self.panes[panel].frame.box
            if self._tool == "rotate":
                self.rotated.emit(right * _TURN_STEP, down * _TURN_STEP)
            else:
                self._pan(panel, -right * _PAN_STEP * box.width, -down * _PAN_STEP * box.height)
        elif key in (_Key.Key_Plus, _Key.Key_Equal, _Key.Key_Minus):
            self._magnify(
                panel, _ZOOM_STEP ** (-1 if key == _Key.Key_Minus else 1), *self.panes[panel].frame.box.centre
            )
        elif key == _Key.Key_Home:
            self.reset_zoom()
        else:
            event.ignore()
