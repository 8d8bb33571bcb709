"""Installed fonts for users' names in any script."""

from functools import cache
from pathlib import Path

from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text


@cache
def _installed() -> list[str]:
    """Plain faces first, and among them Noto's, which Overleaf has too."""

    def preference(path: str) -> tuple[bool, bool, str]:
        name = Path(path).name
        styled = any(style in name for style in ("Bold", "Italic", "Oblique", "Mono", "Display", "Light", "Math"))
        return styled, not name.startswith("NotoSans"), name

    return sorted(font_manager.findSystemFonts(), key=preference)


@cache
def family_for(text: str) -> str | None:
    """The first installed font that has all of these characters."""
    for path in _installed():
        try:
            font = FT2Font(path)
            if all(font.get_char_index(ord(character)) for character in text):
                font_manager.fontManager.addfont(path)  # matplotlib's own list may be older than the font
                return str(font.family_name)
        except (OSError, RuntimeError):  # a bitmap font, or a broken one
            continue
    return None


def uses_fallback_fonts(figure: Figure) -> bool:
    return any(len(text.get_fontfamily()) > 1 for text in figure.findobj(Text))


def with_fallback_fonts(figure: Figure) -> Figure:
    """Give each text the fonts for the characters that matplotlib's own lacks."""
    own = font_manager.get_font(font_manager.findfont("DejaVu Sans"))
    for text in figure.findobj(Text):
        lacking = [c for c in text.get_text() if c.isprintable() and not own.get_char_index(ord(c))]
        families = dict.fromkeys(filter(None, map(family_for, lacking)))
        if families:
            text.set_fontfamily(["DejaVu Sans", *families])
    return figure
