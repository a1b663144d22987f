"""The size and style of a figure."""

import math
from dataclasses import dataclass

from pcastudio.core.errors import Error

FIGURE_SUFFIXES = (".png", ".pdf", ".svg", ".tif", ".tiff")
VECTOR_SUFFIXES = (".pdf", ".svg")
MOST_PIXELS = 120_000_000
SIZES_MM, FONT_SIZES, DPIS = (20, 1200), (4, 48), (50, 2400)
MM_PER_INCH = 25.4


@dataclass(frozen=True)
class FigureFormat:
    width_mm: float = 160.0
    height_mm: float | None = None  # None: whatever suits the drawing
    font: str = "Arial"
    font_size: float = 9.0
    dpi: int = 300
    greyscale: bool = False
    editable_text: bool = False  # in SVG; otherwise text becomes outlines, which Word shows rightly

    def check(self) -> None:
        for name, value, (low, high), unit in (
            ("width", self.width_mm, SIZES_MM, "mm"),
            ("height", self.height_mm, SIZES_MM, "mm"),
            ("font size", self.font_size, FONT_SIZES, "points"),
            ("resolution", self.dpi, DPIS, "dpi"),
        ):
            if value is not None and not low <= value <= high:
                raise Error(f"A figure's {name} must be from {low:,} to {high:,} {unit}, not {value:g}.")

    def pixels(self, height_mm: float) -> tuple[int, int]:
        return round(self.width_mm / MM_PER_INCH * self.dpi), round(height_mm / MM_PER_INCH * self.dpi)

    def check_pixels(self, height_mm: float) -> None:
        if (pixels := math.prod(self.pixels(height_mm))) > MOST_PIXELS:
            raise Error(
                f"At {self.dpi:,} dpi this figure would have {pixels / 1e6:,.0f} million pixels, and the most is "
                f"{MOST_PIXELS // 10**6} million. Lower the resolution or the size, or save it as PDF."
            )


THESIS = FigureFormat()
PRESETS = {
    "Thesis (160 mm)": THESIS,
    "Elsevier, one column (90 mm)": FigureFormat(90.0, font_size=7.0, dpi=1000),
    "Elsevier, 1.5 columns (140 mm)": FigureFormat(140.0, font_size=8.0, dpi=1000),
    "Elsevier, two columns (190 mm)": FigureFormat(190.0, font_size=8.0, dpi=1000),
    "ACS, one column (3.25 in)": FigureFormat(82.55, font_size=7.0, dpi=600),
    "ACS, two columns (7 in)": FigureFormat(177.8, font_size=8.0, dpi=600),
    "RSC, one column (83 mm)": FigureFormat(83.0, font_size=7.0, dpi=600),
    "RSC, two columns (171 mm)": FigureFormat(171.0, font_size=8.0, dpi=600),
    "Slide (16:9)": FigureFormat(280.0, 157.5, font_size=16.0, dpi=200),
}
