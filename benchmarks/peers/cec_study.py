"""mealpy's CPU seconds per evaluation on minionpy's CEC 2022, at population 30."""

import json
import sys
import time

import minionpy
from mealpy import HHO, PSO, FloatVar


def seconds_per_evaluation(optimizer, evaluations):
    calls = 0
    started = time.process_time()
    for number in range(1, 13):
        function = minionpy.CEC2022Functions(number, 10)

        def objective(x, function=function):
            nonlocal calls
            calls += 1
            return function([x.tolist()])[0]

        problem = {"obj_func": objective, "bounds": FloatVar([-100.0] * 10, [100.0] * 10), "log_to": None}
        optimizer(epoch=evaluations // 30, pop_size=30).solve(problem, seed=number)
    return (time.process_time() - started) / calls


if __name__ == "__main__":
    request = json.loads(sys.argv[2])
    optimizers = {"pso": PSO.OriginalPSO, "hho": HHO.OriginalHHO}
    print(json.dumps({name: seconds_per_evaluation(kind, **request) for name, kind in optimizers.items()}))
