"""The look that all figures share."""

import io
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure

WIDTH = 7.2  # inches: a page's text width
# Each paper's algorithms take one colour-blind-safe palette: Okabe & Ito's, and Tol's "muted".
COLOURS = {
    **{"ihho": "#D55E00", "hho": "#0072B2", "pso": "#009E73", "ssa": "#E69F00", "ooa": "#CC79A7", "dbo": "#56B4E9"},
    **{"bhgso-v": "#882255", "bhgso-s": "#CC6677", "beo": "#332288", "bmpa": "#88CCEE", "baso": "#44AA99"},
    **{"bgwo": "#117733", "hlbda": "#999933", "bsca": "#DDCC77", "hgs": "#AA4499", "sift": "#000000"},
    **dict.fromkeys(("all-features", "random", "de", "forward", "filter"), "#8A8A8A"),
}
_SPARE = ("#000000", "#EE3377", "#663333", "#225555")
DASHES = ("-", "--", "-.", ":", (0, (5, 1)), (0, (3, 1, 1, 1, 1, 1)), (0, (1, 0.7)), (0, (7, 2)))

styled = matplotlib.rc_context(
    {
        "font.size": 8,
        "axes.titlesize": 8,
        "axes.titlepad": 3,
        "xtick.labelsize": 7,
        "ytick.labelsize": 7,
        "figure.labelsize": 8,
        "axes.linewidth": 0.6,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.formatter.useoffset": False,
        "legend.frameon": False,
        "lines.linewidth": 1.1,
        "text.parse_math": False,  # a column's name is text, whatever it holds
        "pdf.fonttype": 42,
    }
)


def colour(algorithm: str) -> str:
    return COLOURS.get(algorithm, _SPARE[zlib.crc32(algorithm.encode()) % len(_SPARE)])


def canvas(height: float, width: float = WIDTH) -> Any:
    return Figure((width, height), layout="constrained")


@dataclass
class Picture:
    """A captioned figure."""

    caption: str
    figure: Figure

    @styled
    def png(self, dpi: int = 200) -> bytes:
        buffer = io.BytesIO()
        self.figure.savefig(buffer, format="png", dpi=dpi, metadata={"Software": None})
        return buffer.getvalue()

    def _repr_png_(self) -> bytes:
        return self.png(dpi=110)

    def __repr__(self) -> str:
        return f"<Picture: {self.caption}>"

    @styled
    def save(self, stem: Path) -> None:
        """As PNG, PDF and caption, without dates or versions, so that the same figure gives the same bytes."""
        stem.parent.mkdir(parents=True, exist_ok=True)
        stem.with_suffix(".png").write_bytes(self.png())
        stem.with_suffix(".txt").write_text(self.caption + "\n", "utf-8", newline="\n")
        self.figure.set_layout_engine("none")  # laying out is the slow part, and has been done
        self.figure.savefig(stem.with_suffix(".pdf"), metadata=dict.fromkeys(("Creator", "Producer", "CreationDate")))
