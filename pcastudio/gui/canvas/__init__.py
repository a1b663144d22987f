"""Drawings on the screen, and all that the mouse and keyboard do to them."""

from pcastudio.gui.canvas.widget import TOOLS, Canvas, Tool

__all__ = ["TOOLS", "Canvas", "Tool"]
