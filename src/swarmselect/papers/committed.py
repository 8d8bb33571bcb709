"""Whether the tables in a project follow from its records."""

from collections.abc import Callable, Iterator, Mapping

from swarmselect.analysis.claims import Claim
from swarmselect.analysis.results import PublishedResults, Results, load_results
from swarmselect.analysis.verdicts import Judgement
from swarmselect.papers.claims import judge
from swarmselect.papers.outline import AUDIT_SHEET, AUDIT_STUDIES, PAPER_SHEETS, PAPER_STUDIES, suffixes
from swarmselect.papers.sheets import exhibit, subject_of
from swarmselect.papers.verdicts import claims_table, verdict_texts
from swarmselect.report.style import Picture
from swarmselect.studies.published import Published, index_of

Studies = Mapping[str, Results]


class Tables:
    """They may follow from the published records, or from a rerun in this folder, which rewrites them."""

    def __init__(self, published: Published) -> None:
        self.published = published
        self.studies = PublishedResults(published)
        self.root = published.folder.parent.parent
        self.reruns: dict[str, Results] = {}  # those that had to be consulted

    def differing_files(self) -> list[str]:
        def differing(studies: Studies) -> set[str]:
            return {name for name, text in self._texts(studies) if self._read(name) != text}

        return self._also_under_reruns(differing(self.studies), differing)

    def differing_claim(self, claim: Claim, as_published: Judgement) -> list[str]:
        def differing(judgements: dict[str, Judgement]) -> set[str]:
            _, row = claims_table(judgements).csv().splitlines()
            if row in self._read("tables/claims.csv").splitlines():
                return set()
            return {f"{claim.id} in tables/claims.csv"}

        names = differing({claim.id: as_published})
        return self._also_under_reruns(names, lambda studies: differing(judge(studies, [claim])))

    def _also_under_reruns(self, names: set[str], differing: Callable[[Studies], set[str]]) -> list[str]:
        """Those of the `names` that do not follow from a rerun either."""
        for group in (PAPER_STUDIES, AUDIT_STUDIES):
            if names and (reruns := self._reruns_of(group)):
                self.reruns |= reruns
                names &= differing({**self.studies, **self.reruns})
        return sorted(names)

    def _reruns_of(self, studies: tuple[str, ...]) -> dict[str, Results]:
        """Only records of exactly the published runs count."""
        files = {name: self.root / f"results/records/{name}.parquet" for name in studies}
        evidence = {
            name: {"file": file, "keys": self.published.presentation(name)}
            for name, file in files.items()
            if file.exists() and list(index_of(file)) == list(self.published.index(name))
        }
        return load_results(evidence)

    def _read(self, name: str) -> str:
        path = self.root / name
        return path.read_text("utf-8") if path.exists() else ""

    def _texts(self, studies: Studies) -> Iterator[tuple[str, str]]:
        """Every table's file, with the content that the records give it."""
        for sheet in (*PAPER_SHEETS, AUDIT_SHEET):
            subject = subject_of(sheet, studies)
            for item in sheet.items:
                if not item.startswith("figure"):
                    drawn = exhibit(sheet, item, subject)
                    assert not isinstance(drawn, Picture)
                    yield from ((sheet.stem(item) + suffix, drawn.text(suffix)) for suffix in suffixes(item))
        yield from verdict_texts(studies, self.root / "data/reported").items()
