"""A skill, as data."""

from __future__ import annotations

import functools
import itertools
import re
from collections.abc import Iterable

import attrs

from gameengines.celestial.rules.operations.base import AttackReaction, Effect, Operation, Trait, UseReaction
from gameengines.celestial.rules.specials import A_WORD, KINDS, Ability, PanelKind, check_fit, check_word
from gameengines.celestial.rules.tags import TAGS
from gameengines.celestial.rules.triggers import TRIGGERS, Moment, Occasion
from gameengines.data.validation import as_tuple, each, instance, one_of, refuse
from gameengines.text.errors import RulesError
from gameengines.text.phrases import COMMA, Text

_A_COST = Text(f"1 to 64 panels of the kinds {KINDS}", f"1枚から64枚のパネル（{KINDS}）")
_REACTIONS = {Moment.USE: UseReaction, Moment.ATTACK: AttackReaction, None: AttackReaction}
_HOOKS = ("forbids", "lends_trigger", "on_used", "on_pattern", "reduction", "before_damage", "after_damage")
_mark = one_of("D", "I", "R", "O", "part", "user")


def _check_trigger(skill: Skill, field: attrs.Attribute[str | None], name: str | None) -> None:
    if name is not None:
        one_of(*TRIGGERS)(skill, field, name)


def _check_alias(skill: Skill, field: attrs.Attribute[str], alias: object) -> None:
    if not (isinstance(alias, str) and re.fullmatch(r"[^\W\d][\w=＝・]{0,39}", alias)):
        raise refuse("aliases", A_WORD, alias)


@attrs.frozen(cache_hash=True, repr=False)
class Skill:
    """A skill. ``str()`` gives its Japanese name.

    Attributes:
        name: Its Japanese name: one word, as a plan would write it.
        english: Its English name, likewise.
        cost: The kinds of panel that it takes, such as ``"火剣"``. It cannot be empty.
        tags: Any of ``attack``, ``counter``, ``ailment``, ``disrupt``, ``passive``, ``defence``, ``heal``,
            ``hold`` and ``boost``; and ``sword``, which `Rules` adds if the cost has 剣. What is no sword is
            magic.
        effect: What using it does, in order. A passive skill has none.
        trigger: What it reacts to. An attack on its owner: ``attack_or_counter``, ``attack_only``, ``sword``
            or ``fire_or_sword``. A use by the opponent: ``use``, ``attack_use``, ``magic_use`` or
            ``disrupt_action``. Either: ``fire``, as for 草薙の剣.
        reaction: How it interferes with that: when it answers as a passive skill, and while it is held.
        while_held: The traits that it has while it is held and active.
        cost_from: Where the cost comes from: ``D`` documented, ``I`` inferred, ``R`` a related game,
            ``O`` our reconstruction, ``part`` partly documented, or ``user``.
        effect_from: Where the rest comes from, in the same marks.
        aliases: Other spellings that a sheet may use, such as its reading.
        boss: Whether it belongs to a boss, so that no tournament build may have it.
        dark: Whether it is a dark skill, which a build may have only under `Rules.dark_skills`.

    Raises:
        RulesError: If no match could be played with it.
    """

    name: str
    english: str
    cost: str
    tags: tuple[str, ...] = attrs.field(
        default=(), converter=as_tuple, validator=each(one_of(*TAGS), at_most=len(TAGS))
    )
    effect: tuple[Effect, ...] = attrs.field(
        default=(), kw_only=True, converter=as_tuple, validator=each(instance(Effect), at_most=8)
    )
    trigger: str | None = attrs.field(default=None, kw_only=True, validator=_check_trigger)
    reaction: tuple[Operation, ...] = attrs.field(
        default=(), kw_only=True, converter=as_tuple, validator=each(instance(Operation), at_most=8)
    )
    while_held: tuple[Trait, ...] = attrs.field(
        default=(), kw_only=True, converter=as_tuple, validator=each(instance(Trait), at_most=8)
    )
    cost_from: str = attrs.field(default="user", kw_only=True, validator=_mark)
    effect_from: str = attrs.field(default="user", kw_only=True, validator=_mark)
    aliases: tuple[str, ...] = attrs.field(
        default=(), kw_only=True, converter=as_tuple, validator=each(_check_alias, at_most=4)
    )
    boss: bool = attrs.field(default=False, kw_only=True, validator=instance(bool))
    dark: bool = attrs.field(default=False, kw_only=True, validator=instance(bool))

    json_fields = ("name", "english", "cost", "tags")

    def __attrs_post_init__(self) -> None:
        check_word("name", self.name)
        check_word("english", self.english)
        check_fit("while_held", self.while_held, "hold")
        if not (isinstance(self.cost, str) and re.fullmatch(f"[{KINDS}]{{1,64}}", self.cost)):
            # A skill that cost nothing could be used for ever.
            raise refuse("cost", _A_COST, self.cost)
        if fault := self._fault():
            raise RulesError(
                "bad_skill", Text("{name}: {fault}.", "{name}：{fault}。").format(name=self.name, fault=fault)
            )

    def _fault(self) -> Text | None:
        passive, hold = "passive" in self.tags, "hold" in self.tags
        moment = TRIGGERS[self.trigger].moment if self.trigger else None
        if (self.trigger is None) != (not self.reaction):
            return Text("a trigger and a reaction go together", "trigger と reaction は両方指定してください")
        if not all(isinstance(part, _REACTIONS[moment]) for part in self.reaction):
            return Text(
                f"the reaction has an operation that cannot answer the trigger {self.trigger!r}",
                f"reaction に、trigger {self.trigger!r} には反応できない操作があります",
            )
        if passive and (self.effect or not self.reaction):
            return Text(
                "a passive skill has a reaction and no effect",
                "受動スキルには reaction が必要で、effect は付けられません",
            )
        if self.reaction and not (passive or (hold and moment is Moment.ATTACK)):
            return Text(
                "only a passive skill reacts, or a hold to an attack",
                "反応できるのは受動スキルか、攻撃に対する維持スキルだけです",
            )
        if self.while_held and not hold:
            return Text("while_held needs the tag 'hold'", "while_held にはタグ 'hold' が必要です")
        return None

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<Skill {self.name} {self.cost}>"

    @property
    def level(self) -> int:
        """How many panels it costs."""
        return len(self.cost)

    def text(self, lang: str = "en") -> str:
        """What the skill does, with its present numbers."""
        return _text_of(self)[lang]


@functools.lru_cache(maxsize=256)  # each picture of a match has the text of every slot
def _text_of(skill: Skill) -> Text:
    parts = _counted(skill.effect)
    parts += [_while_held(trait) for trait in skill.while_held]
    if skill.trigger:
        when = TRIGGERS[skill.trigger].says
        if "hold" in skill.tags:
            also = "passive" in skill.tags
            when += Text(", also while held", "（維持中も）") if also else Text(", while held", "（維持中）")
        parts.append(when + Text(": ", "：") + COMMA.join(_counted(skill.reaction)))
    return Text("; ", "。").join(parts)


def _while_held(trait: Trait) -> Text:
    """A trait that acts through hooks may also be an ability's, so its own text does not say when."""
    return Text("while held: ", "維持中は") + trait.text if has_hooks(trait) else trait.text


def has_hooks(trait: Trait) -> bool:
    """Whether a hold's trait acts in a way that no skill of the basic game does."""
    return trait.repicks or any(getattr(type(trait), hook) is not getattr(Trait, hook) for hook in _HOOKS)


def _counted(operations: Iterable[Operation]) -> list[Text]:
    """The texts of some operations. One that is repeated is given once, with its count."""
    runs = [(text, len(list(run))) for text, run in itertools.groupby(each.text for each in operations)]
    return [text + Text(f" (x{times})", f"（{times}回）") if times > 1 else text for text, times in runs]


def attacks_on_release(skill: Skill) -> bool:
    return any(trait.attacks_on_release for trait in skill.while_held)


def strikes_back(skill: Skill) -> bool:
    return any(isinstance(part, AttackReaction) and part.strikes_back for part in skill.reaction)


def stacks(skill: Skill) -> bool:
    """Whether answering with it adds anything while it is already held."""
    return not any(isinstance(part, AttackReaction) and not part.stacks for part in skill.reaction)


def tags_while_held(skill: Skill) -> tuple[str, ...]:
    """A skill that attacks on release is no attack until then."""
    if skill.while_held and attacks_on_release(skill):
        return tuple([tag for tag in skill.tags if tag != "attack"])
    return skill.tags


def use_of(skill: Skill, *, answer: bool = False) -> Occasion:
    return Occasion(Moment.USE, tags_while_held(skill), skill.cost, answer)


def firing_of(skill: Skill) -> Occasion:
    """The use that a hold makes as it is released. It is then an attack, and no hold."""
    return Occasion(Moment.USE, {*skill.tags, "attack"} - {"hold"}, skill.cost)


def attack_by(skill: Skill, *, counter: bool) -> Occasion:
    return Occasion(Moment.ATTACK, skill.tags, skill.cost, counter)


def reacts_to(skill: Skill, occasion: Occasion) -> bool:
    return skill.trigger is not None and TRIGGERS[skill.trigger].fires_on(occasion)


def title(skill: Skill | PanelKind | Ability) -> Text:
    return Text(skill.name if skill.english == skill.name else f"{skill.name} ({skill.english})", skill.name)
