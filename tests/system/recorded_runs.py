"""Runs of real devices, with their real scatter, in which a test can plant a fault."""
import copy
import json

import pytest

from conftest import ROOT, Forgery

H100 = ROOT / "results/reference/nvidia-h100"
POCL_EPYC = ROOT / "results/reference/pocl-epyc"
H200_RUNS = ROOT.parent / "shared/h200-runs"

needs_h200_runs = pytest.mark.skipif(not H200_RUNS.is_dir(), reason=f"{H200_RUNS} is absent")

SICK = (0.5, 0.55, 0.6, 0.6, 0.68, 0.75)


class Recorded(Forgery):
    def __init__(self, folder, home):
        self.run, self.home = json.loads((folder / "run.json").read_text()), home
        self.device = self.run["devices"][0]

    def slow(self, factor, wanted=lambda result, metric: True):
        """Makes what is wanted take `factor` times as long."""
        for result in self.run["results"]:
            for metric in result["metrics"]:
                if wanted(result, metric):
                    scale = factor if metric["unit"] in ("ms", "us") else 1 / factor
                    metric["rounds"] = [[scale * x for x in one] for one in metric["rounds"]]
        return self

    def samples(self, case, *rounds):
        """Gives a case these rounds of samples, as shares of its median."""
        metric = self.result(case)["metrics"][0]
        metric["rounds"] = [[share * metric["median"] for share in one] for one in rounds]
        return self

    def each_result(self, **fields):
        for result in self.run["results"]:
            result.update(copy.deepcopy(fields))
        return self

    def readings(self, **values):
        for result in self.run["results"]:
            result["telemetry"]["readings"].update(values)
        return self

    def facts(self, **facts):
        self.device.update(facts)
        return self

    def only(self, wanted):
        self.run["results"] = list(filter(wanted, self.run["results"]))
        return self


def h100(bench):
    """The H100's run, without its curves."""
    return Recorded(H100, bench.home).only(lambda result: not result["name"].startswith("curve/"))


def named(*names):
    return lambda result, metric: result["name"] in names
