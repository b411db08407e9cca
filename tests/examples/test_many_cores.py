import subprocess
import sys

from tests.helpers import ROOT


def test_the_same_call_runs_three_ways():
    output = subprocess.check_output(
        [sys.executable, "-X", "utf8", ROOT / "docs/examples/many_cores.py"], encoding="utf-8"
    )
    assert "60 games of" in output
