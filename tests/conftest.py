import gc
import os
import sys

from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
gc.set_threshold(50_000)  # or the collector walks thousands of collected tests again and again
# Hundreds of commands, servers and workers start, and each would compile the whole package.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False


def pytest_xdist_auto_num_workers():
    """One worker more than there are cores, since the tests of servers and browsers mostly wait."""
    return (os.cpu_count() or 1) + 1
