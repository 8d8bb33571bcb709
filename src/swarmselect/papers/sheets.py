"""Drawing a sheet's tables and figures."""

from collections.abc import Mapping
from importlib import import_module

from swarmselect.analysis.results import Results
from swarmselect.papers.outline import Sheet
from swarmselect.report.document import Text
from swarmselect.report.style import Picture
from swarmselect.report.table import Table


def exhibit(sheet: Sheet, item: str, subject: object) -> Table | Picture | Text:
    """`subject` is what the sheet's functions take."""
    modules = (import_module(f"swarmselect.{name}") for name in sheet.modules)
    function = next(getattr(module, item) for module in modules if hasattr(module, item))
    drawn: Table | Picture | Text = function(subject)
    return drawn


def subject_of(sheet: Sheet, studies: Mapping[str, Results]) -> object:
    """A paper's sheet is about one study, and the audit's about several."""
    if len(sheet.studies) == 1:
        return studies[sheet.studies[0]]
    return import_module("swarmselect.papers.audit.evidence").Audit(studies)  # slow to import, and only the audit's
