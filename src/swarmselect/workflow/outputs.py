"""The tables, figures and notebooks that the workflow makes, and the studies that each needs."""

from swarmselect.studies.config import BHGSO, FUNCTIONS, SELECTION


def _items(tables: range, figures: range) -> list[str]:
    return [f"table_{number:02}" for number in tables] + [f"figure_{number:02}" for number in figures]


PAPER_ITEMS = {
    FUNCTIONS: ("ihho", _items(range(1, 4), range(1, 6))),
    SELECTION: ("ihho", _items(range(4, 6), range(6, 7))),
    BHGSO: ("bhgso", _items(range(1, 12), range(1, 7))),
}
AUDIT_ITEMS = _items(range(1, 10), range(1, 5))
AUDIT_NOTEBOOK = "6-audit"
NOTEBOOKS = {
    "1-tour": (),
    "2-ihho": (FUNCTIONS, SELECTION),
    "3-bhgso": (BHGSO,),
    "4-check-a-claim": (SELECTION,),
    "5-your-data": (),
}


def item_stem(folder: str, item: str) -> str:
    return f"{item.partition('_')[0]}s/{folder}/{item}"


def item_suffixes(item: str) -> tuple[str, ...]:
    """A figure's .txt file is its caption."""
    return (".csv", ".md", ".tex") if item.startswith("table") else (".png", ".pdf", ".txt")
