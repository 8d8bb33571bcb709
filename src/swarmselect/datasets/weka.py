"""ARFF files. liac-arff reads them, once the forms of Weka's that it lacks are written in those that it has."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

import pandas as pd

_QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
_VALUE = re.compile(rf"{_QUOTED}|[^\s,]+")  # commas, tabs and spaces all part values
_BEFORE_COMMENT = re.compile(rf"""(?:{_QUOTED}|[^%'"])*(?=%)""")
_WEIGHT = re.compile(r"(?<=[^\s,])[\s,]*\{\s*[\d.eE+-]+\s*\}\s*$")
_TYPES = {"integer": "numeric", "real": "numeric", "date": "string"}


def read_arff(lines: Iterable[str], most_rows: int | None = None) -> pd.DataFrame:
    """Nominal attributes become categories and dates text. The rows' weights are dropped."""
    import arff

    content = arff.load(_simplified(lines), return_type=arff.DENSE_GEN)
    frame = pd.DataFrame(list(islice(content["data"], most_rows)), columns=[name for name, _ in content["attributes"]])
    return frame.astype({name: "category" for name, kind in content["attributes"] if isinstance(kind, list)})


def has_weights(lines: Iterable[str]) -> bool:
    rows = (_without_comment(line) for line in lines if "}" in line)
    return any(_WEIGHT.search(row) for row in rows if not row.startswith("@"))


def _without_comment(line: str) -> str:
    if "%" in line and (code := _BEFORE_COMMENT.match(line)):
        line = code[0]
    return line.strip()


def _simplified(lines: Iterable[str]) -> Iterator[str]:
    in_data = False
    for line in lines:
        line = _without_comment(line)
        if in_data:
            line = _WEIGHT.sub("", line) if line.endswith("}") else line
            yield line if line.startswith("{") or ",," in line else ",".join(_VALUE.findall(line))
        elif attribute := _ATTRIBUTE.match(line):
            yield f"@attribute {attribute[1]} {_simple_type(attribute[2])}"
        else:
            in_data = line.lower().startswith("@data")
            yield "@relation table" if line.lower().startswith("@relation") else line


def _simple_type(declared: str) -> str:
    if declared.startswith("{"):
        return "{" + ",".join(_VALUE.findall(declared.strip("{}"))) + "}"
    word = re.split(r"\W", declared.lower())[0]  # a range or a date's format may follow
    return _TYPES.get(word, word)
