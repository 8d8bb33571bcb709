"""Records of earlier formats, read as today's."""

import json
from collections.abc import Mapping
from functools import cache
from typing import Any

# Format 1 names its data sets but has no checksums. These are the rows, features and checksum that each name had.
_FORMAT_1_DATA = {
    "aeeem-eq": (324, 61, "304c6393ce63fce8"),
    "aeeem-jdt": (997, 61, "57737e80f11d8fc7"),
    "aeeem-lc": (691, 61, "8a910363d1ca7948"),
    "aeeem-ml": (1862, 61, "50978df1c4b4c8f1"),
    "aeeem-pde": (1497, 61, "b66f21e2662c27f4"),
    "sonar": (208, 60, "0173080334bbed7a"),
    "dermatology": (366, 34, "8c5e1ffd3a0c3376"),
    "ionosphere": (351, 34, "48f64dab0ca7da6f"),
    "optdigits": (5620, 64, "c5f2634ebd506234"),
    "online-news-full": (39644, 58, "648f47671d7e22b2"),
    "online-news": (7928, 58, "a3bf58d6837fdc86"),
    "colon": (62, 2000, "d4406d485b2bc478"),
    "leukemia": (72, 7070, "603ff28135de1c34"),
    "tox-171": (171, 5748, "8092f31502f85fa6"),
    "coil20": (1440, 1024, "b488f2e7222f2df3"),
    "orl": (400, 1024, "b4b9d26685e2bcb4"),
    "lung-discrete": (73, 325, "f275507dd6348df8"),
    "lung": (203, 3312, "a26b30dc3555eed3"),
    "glass": (214, 9, "47f4f0abe42dbba2"),
    "zoo": (101, 16, "ef117fb635b125f4"),
    "lymphography": (148, 18, "0988cc2a5f4422e1"),
    "spect": (267, 22, "4e6e21aac7c44a51"),
    "libras": (360, 90, "26ba30debd5b6e30"),
    "musk1": (476, 166, "cf618765910b9c68"),
    "arrhythmia": (452, 279, "921d1211b9c4cd3c"),
    "lsvt": (126, 310, "3b9dfba824078d9a"),
    "wine": (178, 13, "c67f9cdec334bf80"),
    "breast-cancer": (569, 30, "2ba7abc4e01c1691"),
    "digits": (1797, 64, "8bfc7b851ac83d39"),
}


def current_settings(record: Mapping[str, Any]) -> str:
    """A record's settings, as JSON in today's format."""
    if record["format"] > 1 or record.get("features") is None:
        return str(record["settings"])
    return _with_data(record["settings"], record["problem"], record["rows"], record["features"])


@cache
def _with_data(settings: str, problem: str, rows: int, features: int) -> str:
    known = _FORMAT_1_DATA.get(problem)
    if known and known[:2] == (rows, features):
        data: dict[str, object] = {"checksum": known[2]}
    else:  # a user's own table, whose path was not recorded
        data = {"checksum": "unknown", "path": problem, "reading": {}}
    return json.dumps(json.loads(settings) | {"data": data}, sort_keys=True)
