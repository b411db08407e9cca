"""The same calls, run three ways: `python docs/examples/many_cores.py [address of a Dask scheduler]`."""

import sys
from concurrent.futures import ProcessPoolExecutor

from dask.distributed import Client, LocalCluster

from gameengines import arena, bots, nightmare, study


def measure(executor):
    players = [nightmare.compile_plan("claim ACQUIRE; decline BUG"), bots.uniform]
    return (
        arena.run(nightmare.new_game, players, games=60, seed=1, executor=executor),
        study.run("combinator", games=10, seed=1, executor=executor),
    )


if __name__ == "__main__":
    serial = measure(None)
    with ProcessPoolExecutor() as pool:
        assert measure(pool) == serial

    cluster = (
        sys.argv[1]
        if sys.argv[1:]
        else LocalCluster(n_workers=2, host="127.0.0.1", dashboard_address="127.0.0.1:0")
    )
    with Client(cluster) as client:
        assert measure(client.get_executor()) == serial
    print(*serial, sep="\n\n")
