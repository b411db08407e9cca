"""Running a study."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import Any

from gameengines.arena.running import MAX_GAMES, bot_name
from gameengines.arena.tasks import Task, batches, in_order
from gameengines.core.items import Item
from gameengines.core.record import AnyRecord
from gameengines.core.rules import Rules
from gameengines.core.spec import GameSpec
from gameengines.core.state import AnyBot
from gameengines.core.stream import stated_seed
from gameengines.data import changes
from gameengines.data.decoding import as_typed
from gameengines.data.validation import any_of, check_type, check_whole, refuse
from gameengines.games import find
from gameengines.study.setting import read_entry
from gameengines.study.variants.experiments import PLAIN, SKILL, PreparedVariant, observe
from gameengines.study.variants.findings import Totals, findings_of
from gameengines.study.variants.report import Study
from gameengines.text.display import shorten
from gameengines.text.errors import GameError, RulesError, text_of
from gameengines.text.phrases import Text

_PAIRS_PER_GAME = 2  # of trials, over all the cards


def run(
    game: str | GameSpec,
    variants: Mapping[str, Mapping[str, Any]] | None = None,
    *,
    games: int = 1000,
    seed: int | None = None,
    bots: Sequence[str | Path | AnyBot] = ("quick",),
    skill: Sequence[str | Path | AnyBot] = ("quick", "uniform"),
    cards: Sequence[str] | None = None,
    pairs: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Study:
    """Play a game under one or several variants, on the same seeds, and measure each.

    Memory stays flat, and every executor gives the same study. A game with characters is played between
    random builds, unless the options name the characters.

    Args:
        game: Its name in the catalog, or its spec.
        variants: Each variant's options, by a name of your choice. The others are compared with the first.
            By default there is one, with the standard rules.
        games: How many plain games to play of each variant. Half as many again measure skill, and by default
            about four times as many measure the cards.
        seed: With None one is picked, and the study states it.
        bots: Who plays: bots, names from the spec's ``bots``, or plans' files. They take the seats in turn.
        skill: A stronger bot and a weaker. The stronger takes one seat, and the weaker all the others.
        cards: The cards or skills whose worth to measure; by default, all of the basic game.
        pairs: How many pairs of games to play for each of them, with it and without. 0 leaves cards out.
        executor: Where to play, as in `gameengines.arena.run`.
        progress: Called with the games done and their total.

    Raises:
        RulesError: For a bad option, naming its variant and its key; or for an unknown bot or card.

    Example:
        >>> from gameengines import study
        >>> found = study.run("combinator", {"short": {}, "long": {"mode": "long"}}, games=4, seed=1, pairs=0)
        >>> found.variants[0].length.value
        15.0
    """
    spec, seed, games = find(game), stated_seed(seed), check_whole("games", games, 2, MAX_GAMES)
    options = {"standard": {}} if variants is None else variants
    read = _read(spec, options)
    names, rivals = _names(spec, "bots", bots), _names(spec, "skill", skill)
    if len(rivals) != 2:
        raise refuse("skill", Text("a stronger bot and a weaker", "強いボットと弱いボット"), skill)
    tried = _cards([item for rules in read.values() for item in rules.items()], cards)
    if pairs is None:
        pairs = min(games, math.ceil(_PAIRS_PER_GAME * games / max(len(tried), 1)))
    pairs = check_whole("pairs", pairs, 0, MAX_GAMES)
    prepared = tuple(
        _prepared(spec, name, rules, options[name], bots, skill, seed) for name, rules in read.items()
    )
    # Each experiment: how often it is done, in about how many batches, and the games that it takes each time.
    sizes = {PLAIN: (games, 64, 1), SKILL: (math.ceil(games / 2), 32, 1)}
    sizes |= {("card", name): (pairs, math.ceil(128 / len(tried)), 2) for name in tried}
    all_totals = _play(prepared, sizes, executor, progress)
    return Study(spec, seed, games, names, rivals, findings_of(all_totals, options, names))


def replayed(
    spec: GameSpec, options: Mapping[str, Any], number: int, *, seed: int, bots: Sequence[str | Path | AnyBot]
) -> AnyRecord:
    """One plain game of the study with that seed and those bots, without playing the others."""
    _names(spec, "bots", bots)
    return _prepared(spec, "replay", spec.variant(options), options, bots, (), seed).plain_record(number)[0]


def _play(
    prepared: tuple[PreparedVariant, ...],
    sizes: Mapping[tuple[str, str], tuple[int, int, int]],
    executor: Executor | None,
    progress: Callable[[int, int], object] | None,
) -> list[Totals]:
    all_totals = [Totals(variant) for variant in prepared]
    tasks = (
        Task(functools.partial(observe, experiment, numbers), prepared)
        for experiment, (count, parts, _) in sizes.items()
        for numbers in batches(count, parts)
    )
    experiments = (each for each, (count, parts, _) in sizes.items() for _ in batches(count, parts))
    done, total = 0, len(prepared) * sum(count * cost for count, _, cost in sizes.values())
    for experiment, batch in zip(experiments, in_order(tasks, executor), strict=True):
        for seen in batch:
            for totals, own in zip(all_totals, seen, strict=True):
                totals.note(experiment, own, baseline=seen[0])
        done += len(prepared) * len(batch) * sizes[experiment][2]
        if progress is not None:
            progress(done, total)
    return all_totals


def _read(spec: GameSpec, variants: Mapping[str, Mapping[str, object]]) -> dict[str, Rules]:
    check_type("variants", variants, Mapping)
    if not variants or not all(isinstance(x, str) and isinstance(variants[x], Mapping) for x in variants):
        raise refuse("variants", "options by name, as in {'standard': {}}", variants)
    read = {}
    for name, options in variants.items():
        try:
            read[name] = spec.variant(options)
        except RulesError as error:
            raise RulesError(error.code, Text(f"{shorten(name)}: ") + text_of(error)) from None
    return read


def _names(spec: GameSpec, role: str, bots: Sequence[Any]) -> tuple[str, ...]:
    if isinstance(bots, str) or not isinstance(bots, Sequence) or not bots:
        raise refuse(role, "a list of bots or their names", bots)
    for bot in bots:
        if not (bot in spec.bots if isinstance(bot, str) else isinstance(bot, Path) or callable(bot)):
            raise refuse(role, Text("a plan's file or ", "プランのファイルか ") + any_of(spec.bots), bot)
    return tuple(bot_name(bot) if callable(bot) else shorten(Path(bot).stem) for bot in bots)


def _prepared(
    spec: GameSpec,
    name: str,
    rules: Rules,
    options: Mapping[str, Any],
    bots: Sequence[Any],
    skill: Sequence[Any],
    seed: int,
) -> PreparedVariant:
    def ready(bot: object) -> Any:
        if not isinstance(bot, Path):
            return spec.bots[bot] if isinstance(bot, str) else bot
        try:
            return rules.compile_plan(as_typed(read_entry(bot)))
        except GameError as error:
            error.add_note(str(bot))
            raise

    cards = tuple(item.name for item in rules.items())
    build_from = _cards(rules.items(), None) if _leaves_seats_open(spec, rules, options) else ()
    return PreparedVariant(
        name, rules, (*map(ready, bots),), (*map(ready, skill),), cards, seed, tuple(build_from)
    )


def _leaves_seats_open(spec: GameSpec, rules: Rules, options: Mapping[str, object]) -> bool:
    """Whether the game has characters and the options do not name them.

    To find out, swap the characters and see whether any given option changes.
    """
    if not (entrants := spec.game.entrants(rules)):
        return False
    swapped = spec.game.between(rules, entrants[::-1])
    return all(getattr(swapped, key, None) == getattr(rules, key, None) for key in options)


def _cards(items: Sequence[Item], asked: Sequence[str] | None) -> list[str]:
    """The names of the items asked for, each once. Any name that a rules file may use will do."""
    if asked is None:
        return [*{item.name: None for item in items if item.facts.get("basic", True)}]
    if isinstance(asked, str):
        raise refuse("cards", "a list of names", asked)
    known = {
        name: item
        for item in items
        for name in (item.facts.get("english", item.name), item.title.en, item.title.ja, item.name)
    }
    found = {}
    for name in asked:
        if (item := changes.find(str(name), known)) is None:
            raise refuse("cards", any_of({item.name: None for item in items}), name)
        found[item.name] = item
    return [*found]
