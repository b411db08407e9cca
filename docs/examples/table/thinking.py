"""The computer's moves, worked out in other processes so that no table waits for another."""

import asyncio
import logging
import multiprocessing
import os
import random
import signal
import threading
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

from gameengines import catalog

GAMES = catalog()
WORKERS = max(4, os.cpu_count() or 1)  # more than the cores, if need be: a quick move can pass a slow one


class Thinkers:
    def __init__(self, pace):
        self.pace, self.pool = pace, new_pool()

    async def move(self, game, options, level, view):
        """The text of a bot's action, no sooner than `pace` seconds from now, so that people can follow."""
        pool, action = self.pool, view.legal_actions[0]
        pause = asyncio.create_task(asyncio.sleep(self.pace))
        try:
            if len(view.legal_actions) > 1:
                action = await asyncio.wrap_future(pool.submit(think, game, options, level, view))
        except Exception as error:  # the people at the table would otherwise wait for ever
            logging.warning("The %s bot of %s failed, and takes its first choice: %r", level, game, error)
            if isinstance(error, BrokenExecutor) and self.pool is pool:
                self.pool = new_pool()
        await pause
        return str(action)


def think(game, options, level, view):
    spec = GAMES[game]
    bot = spec.variant(options).entrants()[view.player].bot if level == "plans" else spec.bots[level]
    return bot(view, random.Random())


def new_pool():
    # A forked worker would inherit the server's sockets.
    return ProcessPoolExecutor(WORKERS, multiprocessing.get_context("spawn"), end_with_the_server)


def end_with_the_server():
    """Leave Ctrl-C to the server, and do not outlive it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    server = multiprocessing.parent_process()
    threading.Thread(target=lambda: (server.join(), os._exit(0)), daemon=True).start()
