"""Finding, for each character, a font on this computer that has it."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache

from matplotlib import font_manager
from matplotlib.font_manager import FontPath, fontManager
from matplotlib.ft2font import FT2Font, LoadFlags

# Fonts of the same design and widths, which stand in for one another.
_ALIKE = (
    ("Arial", "Liberation Sans", "Arimo", "Helvetica"),
    ("Times New Roman", "Liberation Serif", "Tinos", "Times"),
    ("Courier New", "Liberation Mono", "Cousine"),
    ("Calibri", "Carlito"),
    ("Cambria", "Caladea"),
)
_SERIF_FALLBACKS = ("DejaVu Serif", "SimSun", "Songti SC", "Noto Serif CJK SC", "Source Han Serif SC")
_FALLBACKS = (
    "DejaVu Sans", "Microsoft YaHei", "PingFang SC", "Hiragino Sans GB", "Noto Sans CJK SC", "Source Han Sans SC",
    "WenQuanYi Micro Hei", "WenQuanYi Zen Hei", "SimHei", "SimSun", "Heiti SC", "Malgun Gothic", "Arial Unicode MS",
)  # fmt: skip
# The signs of an exponent come from one font, or the minus of cm⁻¹ would not line up with its digit.
_CLUSTER = re.compile("[⁰¹²³⁴-⁾]+|[₀-₎]+|.[\u0300-\u036f]*", re.DOTALL)
_UNKNOWN = "\ufffd"
_MEASURED_AT = 100
Run = tuple[FontPath, str]


def installed_names() -> list[str]:
    # Those left out are matplotlib's fonts for mathematics and hidden system fonts.
    unfit = re.compile(r"cm[a-z]+10|STIX(Size|Non).*|Last Resort.*|DejaVu .* Display|\..*")
    names = {entry.name for entry in fontManager.ttflist if not unfit.fullmatch(entry.name)}
    names |= {alike[0] for alike in _ALIKE if names.intersection(alike)}
    return sorted(names, key=str.casefold)


@cache
def _family_file(family: str, bold: bool) -> FontPath | None:
    entries = [entry for entry in fontManager.ttflist if entry.name.casefold() == family.casefold()]
    weight = 700 if bold else 400
    entries.sort(
        key=lambda entry: (
            entry.style != "normal",
            entry.stretch != "normal",
            abs(int(font_manager.weight_dict.get(str(entry.weight), entry.weight)) - weight),
        )
    )
    return next((path for entry in entries if _has(path := FontPath(entry.fname, entry.index), "")), None)


@lru_cache(8192)
def _has(path: FontPath, characters: str) -> bool:
    # A font may be damaged, or uninstalled since matplotlib listed it, or hold only bitmaps.
    with suppress(OSError, RuntimeError):
        font = font_manager.get_font(path)
        return font.scalable and all(font.get_char_index(ord(character)) for character in characters)
    return False


@cache
def _all_files() -> list[FontPath]:
    """Listed afresh, since matplotlib's own list does not learn of fonts installed later."""
    return [FontPath(path, 0) for path in sorted(font_manager.findSystemFonts()) if "LastResort" not in path]


def open_font(path: FontPath, size: float) -> FT2Font:
    font = font_manager.get_font(path)
    font.clear()
    font.set_size(size, 72)
    return font


@lru_cache(8192)
def run_width(path: FontPath, text: str) -> float:
    """In text sizes."""
    font = open_font(path, _MEASURED_AT)
    codes = [font.get_char_index(ord(character)) for character in text]
    advances = sum(font.load_glyph(code, LoadFlags.NO_HINTING).linearHoriAdvance for code in codes)
    return advances / 65536 / _MEASURED_AT


class Typeface:
    """The chosen font, and the others that fill its gaps."""

    def __init__(self, name: str) -> None:
        alike = next((alike for alike in _ALIKE if name.casefold() in map(str.casefold, alike)), ())
        self.installed = any(_family_file(family, False) for family in (name, *alike))
        serif = _SERIF_FALLBACKS if re.search("times|serif|cambria|georgia|garamond", name, re.IGNORECASE) else ()
        self._families = (name, *alike, *(() if self.installed else _ALIKE[0]), *serif, *_FALLBACKS)
        self._chosen: dict[tuple[str, bool], FontPath | None] = {}
        self.lacking: set[str] = set()  # characters that no font has

    def _files(self, bold: bool) -> Iterator[FontPath]:
        yield from filter(None, (_family_file(family, bold) for family in self._families))
        yield from _all_files()

    def _file_with(self, cluster: str, bold: bool) -> FontPath | None:
        if (cluster, bold) not in self._chosen:
            self._chosen[cluster, bold] = next((path for path in self._files(bold) if _has(path, cluster)), None)
        return self._chosen[cluster, bold]

    def runs(self, text: str, bold: bool) -> list[Run]:
        """The text in stretches that each come from one font."""
        runs: list[Run] = []
        for cluster in _CLUSTER.findall(unicodedata.normalize("NFC", text)):
            # A space stays with Arabic or Hebrew words, which must be set together to keep their order.
            joins = cluster == " " and runs and unicodedata.bidirectional(runs[-1][1][-1]) in ("R", "AL")
            path = runs[-1][0] if joins else self._file_with(cluster, bold)
            if path is None:
                self.lacking.add(cluster)
                path = self._file_with(cluster := _UNKNOWN, bold)
                assert path, "matplotlib ships DejaVu Sans"
            if runs and runs[-1][0] == path:
                cluster = runs.pop()[1] + cluster
            runs.append((path, cluster))
        return runs

    def measure(self, text: str, bold: bool) -> float:
        return sum(run_width(*run) for run in self.runs(text, bold))

    def families(self, text: str, bold: bool) -> list[str]:
        """For a file that names its fonts: the one asked for, then those used here."""
        used = [font_manager.get_font(path).family_name for path, _ in self.runs(text, bold)]
        return list(dict.fromkeys([self._families[0], *used]))
