"""The words for earlier turns, and for the uses, attacks and rolls so far."""

from __future__ import annotations

import functools

from gameengines.celestial.events import Rolled, Used
from gameengines.celestial.match.board import Board, Remembered, Struck
from gameengines.celestial.match.fresh import fresh
from gameengines.celestial.match.question import open_attack, sources
from gameengines.celestial.state import View
from gameengines.plan.entry import word
from gameengines.plan.vocabulary import Constant

OPENING = 0
"""A time is the start of the turn with that number, or this: the moment before the bout begins."""


def rewind(view: View, time: int) -> View | None:
    board = view.board
    if not OPENING <= time <= len(board.snapshots):
        return None
    if time == OPENING:
        one, other = (fresh(board.rules, fighter.sheet) for fighter in board.fighters)
        return View(Board(board.rules, (one, other), bout=board.bout), view.player)
    then = board.snapshots[time - 1]
    past = Board(
        board.rules,
        then.fighters,
        bout=board.bout,
        turn=time,
        first=then.first,
        snapshots=board.snapshots[:time],
    )
    return View(past, view.player)


def rewinding(view: View, time: int) -> int:
    """How many items `rewind` must look through, which count as the plan's work."""
    if time != OPENING:
        return time // 32
    return 40 + sum([2 * len(each.slots) + 4 * len(each.panels) for each in view.fighters])


def _history(kind: type, view: View) -> list[Remembered]:
    board = view.board
    turns = [*(snapshot.history_before for snapshot in board.snapshots), board.history]
    return [event for turn in turns for event in turn if isinstance(event, kind)]


def _all_history(view: View) -> int:
    board = view.board
    return (len(board.history) + sum([4 + len(snapshot.history_before) for snapshot in board.snapshots])) // 4


def _this_turn(view: View, *_: object) -> int:
    board = view.board
    return len(board.history) // 4 + len(board.stack)


def _current_invocation(view: View) -> Used | None:
    board = view.board
    for source in sources(board):
        if source.use is not None:
            uses = [event for event in board.history if isinstance(event, Used)]
            return uses[source.use - board.uses - 1]
    return None


def _current_attack(view: View) -> Struck | None:
    if (attack := open_attack(view.board)) is None:
        return None
    return attack.as_plans_see_it(view.turn, attack.damage, assigned=attack.damage + attack.stopped)


def _hp_lost_in(view: View, time: int, player: int) -> int | None:
    snapshots = view.board.snapshots
    if not 1 <= time <= len(snapshots):
        return None
    at_its_end = snapshots[time].fighters if time < len(snapshots) else view.fighters
    return snapshots[time - 1].fighters[player].hp - at_its_end[player].hp


def _times_used(view: View, player: int, name: str) -> int:
    uses = [event for event in view.board.history if isinstance(event, Used)]
    return sum([use.player == player and use.skill.name == name for use in uses])


# fmt: off
WORDS = (
    word("opening: time", Constant(OPENING), "The moment before the bout began.", "試合が始まる前の時点。"),
    word("current_turn: time", lambda view: view.turn, "The start of this turn.", "このターンの開始時。",
         depends_on="turn"),
    word("previous_turn: time", lambda view: view.turn - 1 or None,
         "The start of the turn before.", "前のターンの開始時。", depends_on="turn"),
    word("start_of: int -> time", lambda view, n: n if 1 <= n <= view.turn else None,
         "The start of turn n.", "第nターンの開始時。", depends_on="turn"),
    word("HP_lost_in: time -> player -> int", _hp_lost_in,
         "A character's HP at the start of that turn, less its HP at the end of it, or now.",
         "そのターンのＨＰ減少量（開始時のHP－終了時または現在のHP）。", depends_on="history"),

    word("invocations: [invocation]", functools.partial(_history, Used),
         "The uses of skills so far, oldest first, cancelled ones too.",
         "これまでのスキル使用（古い順。打ち消されたものも含む）。", scans=_all_history,
         depends_on="history"),
    word("current_invocation: invocation", _current_invocation,
         "The innermost use of a skill that is under way.", "いま処理中のスキル使用。", scans=_this_turn),
    word("invoker: invocation -> player", lambda _, use: use.player,
         "Who made a use.", "そのスキル使用をしたキャラ。"),
    word("invoked_skill: invocation -> skill", lambda _, use: use.skill.name,
         "The skill of a use.", "使用されたスキル。"),
    word("invocation_turn: invocation -> int", lambda _, use: use.turn,
         "The turn of a use.", "そのスキル使用があったターン。", depends_on="turn"),
    word("times_used: player -> skill -> int", _times_used,
         "How often a character has used the skill this turn.",
         "キャラがこのターンにそのスキルを使った回数。", scans=_this_turn, depends_on="actions"),

    word("attacks: [attack]", functools.partial(_history, Struck),
         "The attacks and counterattacks that have landed, even for 0, oldest first.",
         "これまでの攻撃と反撃（古い順。0点も含む）。", scans=_all_history, depends_on="history"),
    word("current_attack: attack", _current_attack,
         "The innermost attack that is open to answers.", "いま反応できる攻撃。", scans=_this_turn),
    word("attacker: attack -> player", lambda _, hit: hit.player, "Who made an attack.", "攻撃したキャラ。"),
    word("attack_target: attack -> player", lambda _, hit: hit.target,
         "Whom an attack was made on.", "攻撃されたキャラ。"),
    word("attack_skill: attack -> skill", lambda _, hit: hit.skill,
         "The skill of an attack.", "攻撃に使われたスキル。"),
    word("attack_turn: attack -> int", lambda _, hit: hit.turn,
         "The turn of an attack.", "その攻撃があったターン。", depends_on="turn"),
    word("is_counter: attack -> bool", lambda _, hit: hit.counter,
         "Whether an attack is a counterattack.", "その攻撃が反撃かどうか。"),
    word("damage_left: attack -> int", lambda _, hit: hit.damage,
         "An attack's damage that is not yet stopped; for a past attack, what it dealt.",
         "攻撃の残りダメージ（過去の攻撃なら、与えたダメージ）。"),
    word("assigned_damage: attack -> int", lambda _, hit: hit.assigned,
         "An attack's damage, with all that has been stopped of it.",
         "攻撃に割り振られたダメージ（軽減された分も含む）。"),

    word("rolls: [roll]", functools.partial(_history, Rolled),
         "The rolls of dice so far, oldest first.", "これまでに振られたサイコロ（古い順）。",
         scans=_all_history, depends_on="history"),
    word("roller: roll -> player", lambda _, roll: roll.player,
         "Who made a roll.", "サイコロを振ったキャラ。"),
    word("roll_value: roll -> int", lambda _, roll: roll.value, "What a roll showed.", "サイコロの出目。"),
    word("roll_turn: roll -> int", lambda _, roll: roll.turn,
         "The turn of a roll.", "サイコロを振ったターン。", depends_on="turn"),
    word("roll_purpose: roll -> string", lambda _, roll: roll.purpose,
         'What a roll was for: "initiative", "recovery", "confuse", "ailment", "damage", "panel" or "lot".',
         'サイコロを振った目的："initiative"（先攻）、"recovery"（回復）、"confuse"、"ailment"（状態異常）、'
         '"damage"（炸撃）、"panel"（旋風）、"lot"（くじ）。',
         values=("initiative", "recovery", "confuse", "ailment", "damage", "panel", "lot")),
)
# fmt: on
