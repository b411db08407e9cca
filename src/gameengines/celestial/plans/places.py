"""The words for patterns, panels and slots. Plans hold each by its place, so that ``at`` can see its past."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from gameengines.celestial.actions import Action, place_of
from gameengines.celestial.match.question import owner
from gameengines.celestial.rules.ailments import AILMENTS, layers_of
from gameengines.celestial.rules.fighter import Slot, patterns_left
from gameengines.celestial.rules.options import skills_by_name
from gameengines.celestial.rules.panels import ENGLISH_KINDS, KINDS, Panel, is_free
from gameengines.celestial.rules.sheet import pattern_index
from gameengines.celestial.state import View
from gameengines.plan.entry import word
from gameengines.plan.vocabulary import Constant


class PatternPlace(NamedTuple):
    player: int
    pattern: int

    def row(self, view: View) -> tuple[Panel, ...]:
        return view.board.fighters[self.player].panels[self.pattern]


class PanelPlace(NamedTuple):
    player: int
    pattern: int
    place: int

    def panel(self, view: View) -> Panel:
        return view.board.fighters[self.player].panels[self.pattern][self.place]


class SlotPlace(NamedTuple):
    player: int
    place: int

    def slot(self, view: View) -> Slot:
        return view.board.fighters[self.player].slots[self.place]


def current_pattern(view: View, player: int) -> PatternPlace:
    return PatternPlace(player, view.board.fighters[player].current)


def current_row(view: View, player: int) -> tuple[Panel, ...]:
    fighter = view.board.fighters[player]
    return fighter.panels[fighter.current]


def _panels(view: View, pattern: PatternPlace) -> tuple[PanelPlace, ...]:
    return tuple([PanelPlace(*pattern, place) for place in range(len(pattern.row(view)))])


def action_panel(view: View, action: Action) -> PanelPlace | None:
    board = view.board
    if action.kind != "panel" or board.to_move is None:  # in the past, nothing tells whose panel it is
        return None
    player = owner(board)
    return PanelPlace(player, board.fighters[player].current, place_of(action))


def action_slot(view: View, action: Action) -> SlotPlace | None:
    if action.kind not in ("use", "slot") or view.player is None:
        return None
    is_own = action.kind == "use" or (view.to_move is not None and owner(view.board) == view.player)
    return SlotPlace(view.player if is_own else 1 - view.player, place_of(action))


def _action_pattern(view: View, action: Action) -> PatternPlace | None:
    if action.kind != "pattern" or view.player is None:
        return None
    return PatternPlace(view.player, pattern_index(view.fighters[view.player].sheet, str(action.target)))


def _action_skill(view: View, action: Action) -> str | None:
    place = action_slot(view, action)
    return place.slot(view).skill.name if place and action.kind == "use" else None


def _patterns(view: View, player: int) -> list[PatternPlace]:
    return [PatternPlace(player, index) for index in patterns_left(view.board.fighters[player])]


def _kinds(view: View, pattern: PatternPlace) -> list[str]:
    return [panel.counts_as for panel in pattern.row(view) if panel.status != "lost"]


def _current_panels(view: View, player: int, test: Callable[[Panel], bool]) -> list[PanelPlace]:
    pattern = current_pattern(view, player)
    return [PanelPlace(*pattern, at) for at, panel in enumerate(pattern.row(view)) if test(panel)]


def _activation_panels(view: View, player: int, name: str) -> list[PanelPlace] | None:
    if (skill := skills_by_name(view.rules).get(name)) is None:
        return None
    return _current_panels(view, player, lambda panel: panel.counts_as in skill.cost and not panel.lost)


def _pays_for(view: View, names: tuple[str, ...], place: PanelPlace) -> bool:
    kind, known = place.panel(view).counts_as, skills_by_name(view.board.rules)
    for name in names:  # noqa: SIM110 - a generator would take longer than the loop
        if name in known and kind in known[name].cost:
            return True
    return False


def _is_of(special: str, panel: Panel) -> bool:
    return panel.kind == special and not panel.lost


def _skill_slots(view: View, player: int) -> list[SlotPlace]:
    return [
        SlotPlace(player, at) for at, slot in enumerate(view.board.fighters[player].slots) if not slot.lost
    ]


def row_length(view: View, player: int, *_: object) -> int:
    return len(current_row(view, player))


def _length(view: View, pattern: PatternPlace) -> int:
    return len(pattern.row(view))


KIND_WORDS = {
    name: word(f"{name}: kind", Constant(kind), f"The {english} kind of panel.", f"{kind}のパネル。")
    for kind, english in ENGLISH_KINDS.items()
    for name in (kind, english)
}

AILMENT_WORDS = tuple(
    word(
        f"{each.title.en}: ailment",
        Constant(each.name),
        f"The ailment: {each.meaning.en}.",
        f"{each.meaning.ja}状態異常。",
    )
    for each in AILMENTS.values()
)

# fmt: off
WORDS = (
    word("all_kinds: [kind]", Constant(tuple(KINDS)), "The five kinds of panel.", "パネルの5つの種類。"),
    word("patterns: player -> [pattern]", _patterns,
         "A character's patterns that are not lost.", "キャラの、失われていないパターン。",
         scans=lambda view, c: len(view.fighters[c].panels)),
    word("current_pattern: player -> pattern", current_pattern,
         "A character's current pattern.", "キャラの現在のパターン。"),
    word("pattern_name: pattern -> string",
         lambda view, row: view.fighters[row.player].sheet.patterns[row.pattern].name,
         "A pattern's name.", "パターンの名前。"),
    word("panels: pattern -> [panel]", _panels,
         "A pattern's panels, lost ones too.", "パターンのパネル（失われたものも含む）。", scans=_length),
    word("kinds: pattern -> [kind]", _kinds,
         "What a pattern's panels count as, without the lost ones.",
         "パターンのパネルの現在の種類（失われたものを除く）。", scans=_length),
    word("panel_count: player -> kind -> int",
         lambda view, c, kind: _kinds(view, current_pattern(view, c)).count(kind),
         "How many panels of a character's current pattern count as that kind.",
         "キャラの現在のパターンにある、その種類のパネルの枚数。", scans=row_length),
    word("free_panels: player -> [panel]", lambda view, c: _current_panels(view, c, is_free),
         "The panels of a character's current pattern that can pay: unused, and not bound.",
         "キャラの現在のパターンの、支払いに使えるパネル（未使用で、Bindがない）。", scans=row_length),
    word("unused_panels: player -> [panel]",
         lambda view, c: _current_panels(view, c, lambda panel: panel.status == "free"),
         "The unused panels of a character's current pattern, even if bound.",
         "キャラの現在のパターンの未使用パネル（Bindが付いたものも含む）。", scans=row_length),
    word("hold_panels: player -> [panel]",
         lambda view, c: _current_panels(view, c, lambda panel: panel.status == "held"),
         "The panels that are paying for a character's active holds.", "キャラの維持パネル。",
         scans=row_length),
    word("activation_panels: player -> skill -> [panel]", _activation_panels,
         "A character's current panels of any kind in the skill's cost, used or not.",
         "そのスキルの発動パネル（コストにある種類のパネル。使用済みも含む）。", scans=row_length),

    word("kind: panel -> kind", lambda view, p: p.panel(view).counts_as,
         "What a panel counts as. A special panel counts as its base kind.",
         "パネルの現在の種類（特殊パネルは、元になる種類）。"),
    word("printed_kind: panel -> kind", lambda view, p: view.rules.bases(p.panel(view).printed),
         "What a panel counts as on the sheet.",
         "パネルの、シートに書かれた種類（特殊パネルは、元になる種類）。"),
    word("is_special: panel -> bool", lambda view, p: p.panel(view).special is not None,
         "Whether a panel is a special one now.", "パネルが現在、特殊パネルかどうか。"),
    word("of_special: special -> panel -> bool", lambda view, name, p: _is_of(name, p.panel(view)),
         "Whether a panel is that special one now, as in `pay 炸撃 (of_special 炎)`.",
         "パネルが現在その特殊パネルかどうか。`pay 炸撃 (of_special 炎)` のように使う。"),
    word("special_count: player -> special -> int",
         lambda view, c, name: sum([_is_of(name, panel) for panel in current_row(view, c)]),
         "How many such special panels a character's current pattern has, used or not.",
         "キャラの現在のパターンにある、その特殊パネルの枚数（使用済みも含む）。", scans=row_length),
    word("of_kind: kind -> panel -> bool", lambda view, kind, p: p.panel(view).counts_as == kind,
         "Whether a panel counts as that kind, as in `aim 空圧 (of_kind 水)`.",
         "パネルがその種類かどうか。`aim 空圧 (of_kind 水)` のように使う。"),
    word("pays_for: [skill] -> panel -> bool", _pays_for,
         "Whether a panel counts as a kind in the cost of any of the skills.",
         "パネルが、どれかのスキルの発動パネルかどうか。", scans=lambda view, names, p: len(names)),
    word("is_free: panel -> bool", lambda view, p: is_free(p.panel(view)),
         "Whether a panel can pay: it is not used, held, lost or bound.",
         "パネルが支払いに使えるか（未使用で、Bindがない）。"),
    word("is_unused: panel -> bool", lambda view, p: p.panel(view).status == "free",
         "Whether a panel is not used, held or lost.", "パネルが未使用かどうか。"),
    word("is_held: panel -> bool", lambda view, p: p.panel(view).status == "held",
         "Whether a panel is tied up in a hold.", "パネルが維持に使われているか。"),
    word("is_lost: panel -> bool", lambda view, p: p.panel(view).status == "lost",
         "Whether a panel is lost.", "パネルが失われているか。"),
    word("is_confused: panel -> bool", lambda view, p: p.panel(view).confused is not None,
         "Whether a panel has Confuse.", "パネルにConfuseが付いているか。"),
    word("is_snared: panel -> bool", lambda view, p: p.panel(view).snared,
         "Whether a panel has the snare of 陥穽.", "パネルに陥穽の罠がかかっているか。"),
    word("panel_layers: ailment -> panel -> int",
         lambda view, name, p: layers_of(p.panel(view).ailments, name),
         "How many layers of an ailment a panel has.", "パネルに付いている、その状態異常の数。"),

    word("skill_slots: player -> [slot]", _skill_slots,
         "A character's slots that are not lost.", "キャラの、失われていないスロット。",
         scans=lambda view, c: len(view.fighters[c].slots)),
    word("slot_skill: slot -> skill", lambda view, s: s.slot(view).skill.name,
         "The skill in a slot.", "スロットのスキル。"),
    word("is_bound: slot -> bool", lambda view, s: s.slot(view).bound,
         "Whether a slot has Bind.", "スロットにBindが付いているか。"),
    word("weaken: slot -> int", lambda view, s: s.slot(view).weaken,
         "How much Weaken a slot has.", "スロットのWeakenの数。"),
    word("slot_layers: ailment -> slot -> int", lambda view, name, s: layers_of(s.slot(view).ailments, name),
         "How many layers of an ailment a slot has.", "スロットに付いている、その状態異常の数。"),

    word("action_text: action -> string", lambda _, action: str(action),
         'An action\'s text, such as "use 3".', '"use 3" のような、行動の文字列。'),
    word("action_skill: action -> skill", _action_skill,
         "The skill that an action uses, if any.", "行動が使うスキル。"),
    word("action_slot: action -> slot", action_slot,
         "The slot that an action uses or aims at, if any.", "行動が使う、または狙うスロット。"),
    word("action_panel: action -> panel", action_panel,
         "The panel that an action pays with or aims at, if any.", "行動が支払う、または狙うパネル。"),
    word("action_plan: action -> int", lambda _, action: action.target if action.kind == "plan" else None,
         "The number of the plan that an action aims at, if any.", "行動が狙うプランの番号。"),
    word("action_pattern: action -> pattern", _action_pattern,
         "The pattern that an action picks, if any.", "行動が選ぶパターン。",
         scans=lambda view, _: len(view.legal_actions) // 4),
)
# fmt: on
