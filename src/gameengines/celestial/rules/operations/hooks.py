"""The traits of special panels, abilities and dark skills, which act through the hooks of `Trait`."""

from __future__ import annotations

from typing import Literal

import attrs

from gameengines.celestial.rules.fighter import Fighter
from gameengines.celestial.rules.operations.base import Bearer, Match, Source, Trait, amount
from gameengines.celestial.rules.skill import Skill
from gameengines.celestial.rules.specials import PanelKind, check_word
from gameengines.celestial.rules.tags import TAGS
from gameengines.celestial.rules.triggers import TRIGGERS
from gameengines.data.validation import as_int, instance, one_of, whole
from gameengines.text.phrases import Text

# When a panel becomes used


@attrs.frozen
class HurtWhenUsed(Trait):
    """Its owner takes damage when the panel becomes used.

    Attributes:
        hurt: How much.
        reducible: Whether a 壌 reduces it.
    """

    hurt: int = attrs.field(converter=as_int, validator=amount)
    reducible: bool = attrs.field(default=True, validator=instance(bool))

    saved_as = "HurtWhenUsed"
    fits = ("panel",)
    says = Text(
        "when it becomes used, its owner takes {hurt} damage", "使用済みになると、自分に{hurt}ダメージ"
    )

    def on_used(self, match: Match, bearer: Bearer) -> None:
        match.hurt(bearer.player, self.hurt, bearer.cause, reducible=self.reducible)


@attrs.frozen
class HealWhenUsed(Trait):
    """A fighter heals when the panel becomes used.

    Attributes:
        heal: How much.
        to: ``"self"`` for its owner, or ``"opponent"``.
    """

    heal: int = attrs.field(converter=as_int, validator=amount)
    to: Literal["opponent", "self"] = attrs.field(default="self", validator=one_of("opponent", "self"))

    saved_as = "HealWhenUsed"
    fits = ("panel",)

    @property
    def text(self) -> Text:
        who = Text("its owner", "自分") if self.to == "self" else Text("the opponent", "相手")
        text = Text("when it becomes used, {who} heals {heal}", "使用済みになると、{who}が{heal}回復")
        return text.format(who=who, heal=self.heal)

    def on_used(self, match: Match, bearer: Bearer) -> None:
        match.heal(bearer.player if self.to == "self" else 1 - bearer.player, self.heal)


@attrs.frozen
class SnareWhenUsed(Trait):
    """The panel is snared when it becomes used."""

    saved_as = "SnareWhenUsed"
    fits = ("panel",)
    says = Text(
        "when it becomes used, it misses that turn's refresh",
        "使用済みになると、そのターンの終了時には戻らない",
    )

    def on_used(self, match: Match, bearer: Bearer) -> None:
        assert bearer.place is not None
        match.snare(bearer.player, bearer.place)


@attrs.frozen
class StartsUsed(Trait):
    """The panel is used when a bout begins, which is not becoming used."""

    saved_as = "StartsUsed"
    fits = ("panel",)
    says = Text("it starts each bout used", "試合の開始時は使用済み")
    starts_used = True


# When a pattern is changed to, or a panel is aimed at


@attrs.frozen
class ExhaustOnChange(Trait):
    """When its owner changes patterns, an unused panel of the new one becomes used, by lot."""

    saved_as = "ExhaustOnChange"
    says = Text(
        "on a change to its pattern, an unused panel becomes used, by lot",
        "そのパターンに変更すると、未使用のパネル1枚がくじで使用済みになる",
    )

    def on_pattern(self, match: Match, bearer: Bearer) -> None:
        owner = match.fighter(bearer.player)
        if unused := [at for at, panel in enumerate(owner.panels[owner.current]) if panel.status == "free"]:
            match.use_up(bearer.player, [match.lot(bearer.player, unused)])


@attrs.frozen
class Ward(Trait):
    """The panel stops an effect of a skill tagged disrupt that picks it, and takes its base kind."""

    saved_as = "Ward"
    fits = ("panel",)
    says = Text(
        "a disrupting skill that picks it does nothing, but makes it plain",
        "相手の妨害スキルの対象になると、その効果を防いで通常のパネルになる",
    )

    def on_targeted(self, match: Match, bearer: Bearer, source: Source) -> bool:
        assert isinstance(bearer.cause, PanelKind)
        assert bearer.place is not None
        if is_stopped := "disrupt" in source.skill.tags:
            match.turn_panel(bearer.player, bearer.place, bearer.cause.base)
        return is_stopped


# Damage


@attrs.frozen
class Sharpen(Trait):
    """Add to the attacks of a use that the panel paid for, at step 2.

    Attributes:
        bonus: What it adds.
    """

    bonus: int = attrs.field(converter=as_int, validator=amount)

    saved_as = "Sharpen"
    fits = ("panel",)
    says = Text(
        "+{bonus} to each attack and counterattack of a skill that it pays for",
        "これで支払ったスキルの攻撃・反撃のダメージ+{bonus}",
    )

    def added_damage(self) -> int:
        return self.bonus


@attrs.frozen
class Cushion(Trait):
    """While the panel is unused, reduce any damage to its owner, even Poison's.

    Attributes:
        reduce: By how much.
    """

    reduce: int = attrs.field(converter=as_int, validator=amount)

    saved_as = "Cushion"
    fits = ("panel",)
    says = Text(
        "while it is unused, any damage to its owner is reduced by {reduce}",
        "未使用の間、自分へのあらゆるダメージを{reduce}軽減",
    )

    def reduction(self, owner: Fighter, bearer: Bearer, is_blow: bool) -> int:
        assert bearer.place is not None
        return self.reduce if owner.panels[owner.current][bearer.place].status == "free" else 0


@attrs.frozen
class Armour(Trait):
    """Reduce each attack and counterattack on its owner, and each recoil.

    Attributes:
        reduce: By how much.
    """

    reduce: int = attrs.field(converter=as_int, validator=amount)

    saved_as = "Armour"
    says = Text(
        "each attack and counterattack on its owner is reduced by {reduce}",
        "自分への攻撃・反撃を{reduce}軽減",
    )

    def reduction(self, owner: Fighter, bearer: Bearer, is_blow: bool) -> int:
        return self.reduce if is_blow else 0


@attrs.frozen
class MultiplyDamage(Trait):
    """Multiply all damage to its owner, after all reductions.

    Attributes:
        factor: By what.
    """

    factor: int = attrs.field(converter=as_int, validator=amount)

    saved_as = "MultiplyDamage"
    says = Text("all damage to its owner is multiplied by {factor}", "自分が受けるダメージはすべて{factor}倍")

    def before_damage(self, owner: Fighter, bearer: Bearer, damage: int) -> int:
        return damage * self.factor


@attrs.frozen
class ShareDamage(Trait):
    """Its owner takes, unreduced, all the damage that is dealt to the opponent."""

    saved_as = "ShareDamage"
    says = Text(
        "its owner also takes all the damage that the opponent takes", "相手が受けたダメージを自分も受ける"
    )

    def after_damage(self, match: Match, bearer: Bearer, victim: int, damage: int) -> None:
        if victim != bearer.player:
            match.hurt(bearer.player, damage, bearer.cause, reducible=False)


@attrs.frozen
class MultiplyHP(Trait):
    """Multiply its owner's maximum HP, and so the HP that it starts with.

    Attributes:
        times: By what.
    """

    times: int = attrs.field(converter=as_int, validator=whole(1, 100))

    saved_as = "MultiplyHP"
    fits = ("ability",)
    says = Text("maximum HP is {times} times the usual", "最大HPが通常の{times}倍")

    def hp_factor(self) -> int:
        return self.times


# Answers


@attrs.frozen
class BarAnswers(Trait):
    """Nothing may answer a use that the panel paid for, nor its attacks. Holds still interfere."""

    saved_as = "BarAnswers"
    fits = ("panel",)
    says = Text(
        "nothing may answer a skill that it pays for", "これで支払ったスキルには受動スキルで反応できない"
    )
    bars_answers = True


@attrs.frozen
class AlsoAnswer(Trait):
    """Skills that are not passive may also answer. They take effect after what they answer.

    Attributes:
        skills: A tag, or one skill's Japanese name.
        trigger: What they may answer, as for `Skill`.
    """

    skills: str
    trigger: str = attrs.field(validator=one_of(*TRIGGERS))

    saved_as = "AlsoAnswer"

    def __attrs_post_init__(self) -> None:
        check_word("skills", self.skills)

    @property
    def text(self) -> Text:
        skills = (
            Text(f"{self.skills} skills", f"{TAGS[self.skills]}スキル")
            if self.skills in TAGS
            else self.skills
        )
        text = Text("{skills} may also be used in answer {when}", "{when}、{skills}でも反応できる")
        return text.format(skills=skills, when=TRIGGERS[self.trigger].says)

    def lends_trigger(self, skill: Skill) -> str | None:
        return self.trigger if self.skills in (skill.name, *skill.tags) and not skill.reaction else None


@attrs.frozen
class HoldsAnswer(Trait):
    """Its owner's hold skills are no actions. Those that react to attacks may answer them instead."""

    saved_as = "HoldsAnswer"
    says = Text(
        "hold skills are no actions, but answer the attacks that they react to",
        "維持スキルは行動としては使えず、受動スキルとして攻撃に反応して使う",
    )

    def forbids(self, skill: Skill) -> bool:
        return "hold" in skill.tags

    def lends_trigger(self, skill: Skill) -> str | None:
        return skill.trigger if "hold" in skill.tags else None


@attrs.frozen
class Repick(Trait):
    """Its owner picks a pattern before each decision to act or answer, if no panel is used or held."""

    saved_as = "Repick"
    says = Text(
        "while no panel is used or held, its owner may change patterns before each action and answer",
        "使用済み・維持中のパネルがなければ、行動や反応の前にパターンを変更できる",
    )
    repicks = True
