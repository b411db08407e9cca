"""The computer's moves at one table. It always finds one, and says so if it had to play worse."""

from __future__ import annotations

import asyncio
import random
from collections.abc import Callable
from typing import TypeVar

from gameengines import GameError, Text
from gameengines.core.state import AnyView
from gameengines.web import limits
from gameengines.web.table import jobs
from gameengines.web.workers import Workers

T = TypeVar("T")
_THINKERS = ("hard", "search")
_TOO_SLOW = Text(
    "The computer took too long over a move, so it now plays at a lower level.",
    "コンピュータの思考に時間がかかりすぎたため、レベルを下げて続けます。",
)
_FAILED = Text(
    "The computer failed to choose a move, so it took one at random.",
    "コンピュータが手を選べなかったため、でたらめに選びました。",
)


class Computer:
    def __init__(self, workers: Workers, pace: float) -> None:
        self._workers, self._pace = workers, pace
        self._is_costly, self._overruns = False, 0
        self.trouble: Text | None = None

    async def move(self, address: str, bot: object, view: AnyView) -> str:
        """The text of an action, no sooner than the pace allows, so that people can follow."""
        text, _ = await asyncio.gather(self._choose(address, bot, view), asyncio.sleep(self._pace))
        return text

    async def _choose(self, address: str, bot: object, view: AnyView) -> str:
        while len(view.legal_actions) > 1 and self._overruns < 2:
            bot = "quick" if self._overruns else bot
            job = jobs.think, bot, view
            try:
                if bot in _THINKERS:
                    return await self._workers.slow_bots.run(address, limits.BOT_SECONDS, *job)
                return await self.run(address, *job, seconds=limits.BOT_SECONDS)
            except GameError as error:
                if error.code != "too_slow":
                    self.trouble = _FAILED
                    break
                self.trouble, self._overruns = _TOO_SLOW, self._overruns + 1
        return str(random.choice(view.legal_actions))

    async def run(
        self,
        address: str,
        function: Callable[..., T],
        *arguments: object,
        seconds: float = limits.JOB_SECONDS,
    ) -> T:
        """Run a job for this table. After one slow job, its later ones go straight to the slow lane."""
        if not self._is_costly:
            try:
                return await self._workers.quick_bots.run(address, limits.QUICK_SECONDS, function, *arguments)
            except GameError as error:
                if error.code != "too_slow":
                    raise
                self._is_costly = True
        return await self._workers.slow_bots.run(address, seconds, function, *arguments)
