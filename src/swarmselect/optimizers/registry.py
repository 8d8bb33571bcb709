"""The algorithms by name. Adding one is a file in algorithms/ and a line here."""

import inspect
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import import_module
from numbers import Real
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from swarmselect.checks import one_of
from swarmselect.optimizers import from_mealpy
from swarmselect.user_code import names_in


@dataclass(frozen=True)
class Algorithm:
    label: str
    entry: str  # module.function
    bits_only: bool = False
    least_population: int = 2
    own_population: bool = False  # whether it sizes its population itself
    library: str | None = None  # an optional one that it needs


ALGORITHMS = {
    "ihho": Algorithm("IHHO", "ihho.ihho"),
    "hho": Algorithm("HHO", "hho.hho"),
    "pso": Algorithm("PSO", "pso.pso"),
    "ssa": Algorithm("SSA", "ssa.ssa"),
    "ooa": Algorithm("OOA", "ooa.ooa"),
    "dbo": Algorithm("DBO", "dbo.dbo"),
    "hgs": Algorithm("HGS", "hgs.hgs"),
    "bhgso-v": Algorithm("BHGSO-V", "bhgso.bhgso_v", bits_only=True),
    "bhgso-s": Algorithm("BHGSO-S", "bhgso.bhgso_s", bits_only=True),
    "beo": Algorithm("BEO", "beo.beo", bits_only=True),
    "bmpa": Algorithm("BMPA", "bmpa.bmpa", bits_only=True),
    "baso": Algorithm("BASO", "baso.baso", bits_only=True),
    "bgwo": Algorithm("BGWO", "bgwo.bgwo", bits_only=True, least_population=3),
    "hlbda": Algorithm("HLBDA", "hlbda.hlbda", bits_only=True),
    "bsca": Algorithm("BSCA", "bsca.bsca", bits_only=True),
    "sift": Algorithm("Sift (ours)", "sift.sift", bits_only=True),
    "random": Algorithm("Random", "random_search.random_search"),
    "de": Algorithm("DE", "differential_evolution.evolve", least_population=5),
    "cma-es": Algorithm("CMA-ES", "cma_es.cma_es", own_population=True, library="cma"),
    "lshade": Algorithm("L-SHADE", "lshade.lshade", own_population=True, library="minionpy"),
    "ga": Algorithm("GA", "genetic.genetic", bits_only=True),
    "forward": Algorithm("Forward", "forward.forward", bits_only=True),
    "filter": Algorithm("Filter", "top_ranked.top_ranked", bits_only=True),
}

# A registered name, the path of a user's file that defines `algorithm`, such a function itself, or an optimizer of
# mealpy's, as its class or as "mealpy:<class name>".
Method = str | Callable[..., Any]


def _as_algorithm(method: Callable[..., Any]) -> Callable[..., Any]:
    if isinstance(method, type) and hasattr(method, "evolve"):
        return from_mealpy.adapt(method)
    return method


def resolve(method: Method) -> tuple[Callable[..., Any], Algorithm]:
    """A method's function, and what is known about it."""
    if isinstance(method, str) and method.startswith(from_mealpy.PREFIX):
        method = from_mealpy.optimizer_named(method.removeprefix(from_mealpy.PREFIX))
    if callable(method):
        return _as_algorithm(method), Algorithm(getattr(method, "__name__", "custom"), "")
    if isinstance(method, str) and method.endswith(".py"):
        names = names_in(method) if Path(method).is_file() else {}
        if "algorithm" not in names:
            raise ValueError(f"{method} must be a file that defines algorithm(search).")
        return _as_algorithm(names["algorithm"]), Algorithm(Path(method).stem, "")
    name = method.lower() if isinstance(method, str) else method
    one_of("method", name, ALGORITHMS)
    module, function = ALGORITHMS[name].entry.split(".")
    return getattr(import_module(f"{__package__}.algorithms.{module}"), function), ALGORITHMS[name]


def full_options(function: Callable[..., Any], options: Mapping[str, Any] | None) -> dict[str, Any]:
    """An algorithm's defaults with the user's options over them, checked against its signature."""
    parameters = dict(list(inspect.signature(function).parameters.items())[1:])
    chosen = {name: parameter.default for name, parameter in parameters.items()}
    for name, value in (options or {}).items():
        one_of("option", name, parameters)
        kind = parameters[name].annotation
        if get_origin(kind) is Literal:
            one_of(name, value, get_args(kind))
        elif kind is bool and value not in (True, False):
            raise ValueError(f"Option {name} must be True or False, not {value!r}.")
        elif kind is float and not (isinstance(value, Real) and 0 <= float(value) < math.inf):
            raise ValueError(f"Option {name} must be a finite number, 0 or more, not {value!r}.")
        chosen[name] = kind(value) if kind in (bool, float) else value
    return chosen
