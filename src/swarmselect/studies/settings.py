"""All that decides the outcome of a run."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from typing import Any

RECORD_FORMAT = 1
ALL_FEATURES = "all-features"  # scored like an algorithm, but searches nothing


@dataclass(frozen=True)
class Settings:
    """The keys are documented in config/schema.yaml."""

    protocol: str
    method: str
    seed: int
    seed_name: str
    population: int
    iterations: int | None = None
    max_evaluations: int | None = None
    options: dict[str, Any] = field(default_factory=dict)
    shift: str = "none"
    f6_floor: bool = True
    size_weight: float = 0.01
    neighbors: int = 5
    folds: int = 5
    scale: bool = False
    max_rows: int | None = None

    @classmethod
    def from_json(cls, text: str) -> "Settings":
        return cls(**json.loads(text))

    def to_json(self) -> str:
        return json.dumps(asdict(self), sort_keys=True)

    def seed_for(self, *names: object) -> int:
        """A seed that depends on these names and nothing else, so that adding a run changes no other."""
        digest = hashlib.sha256(json.dumps([self.seed, self.seed_name, *names]).encode()).digest()
        return int.from_bytes(digest[:6], "big")
