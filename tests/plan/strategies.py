"""Random well-typed plans in any game's words, made from the words' own types."""

import random

from gameengines.plan.language import types


class Writer:
    """`constants` has some names for each type of constant; `unwanted` words are left out."""

    def __init__(self, words, constants, unwanted=()):
        self.constants = {"int": ["0", "1", "2", "3", "5", "9"], **constants}
        self.forms = {}
        for word in words:
            parameters, result = types.split(types.parse_signature(word.type))
            is_generic = any(
                len(part) == 1 for part in word.type.translate(str.maketrans("", "", "[]()")).split()
            )
            if not is_generic and word.name not in unwanted:
                self.forms.setdefault(types.show(result), []).append((word.name, parameters))
        self.lists = [name[1:-1] for name in self.forms if name.startswith("[")]

    def plans(self, seed):
        """Some plans, with one statement on each line."""
        self.rng = rng = random.Random(seed)
        lines = [f"share mood = {self.value('bool', {}, 2)};"]
        for _ in range(rng.randint(3, 9)):
            lines += ["===="] * (rng.random() < 0.3) + [self.command({"mood": "bool"}, 3) + ";"]
        return "\n".join(lines)

    def one_command_a_line(self, seed):
        """The lines of some plans, most of whose commands have no condition."""
        self.rng = rng = random.Random(seed)
        rows = []
        for _ in range(12):
            command = self.call(rng.choice(self.forms["command"]), {}, 0)
            rows += ["===="] * (rng.random() < 0.3)
            rows.append(f"if {self.value('bool', {}, 1)} then " * (rng.random() < 0.3) + f"{command};")
        return rows

    def command(self, scope, depth):
        roll = self.rng.random() if depth else 1
        if roll < 0.35:
            otherwise = f" else {self.command(scope, depth - 1)}" if roll < 0.12 else ""
            return f"if {self.value('bool', scope, depth)} then ({self.command(scope, depth - 1)}){otherwise}"
        if roll < 0.42:
            return f"do {self.command(scope, depth - 1)}; {self.command(scope, depth - 1)} end"
        if roll < 0.5:
            item, name = self.rng.choice(self.lists), f"x{len(scope)}"
            body = self.command({**scope, name: item}, depth - 1)
            return f"each (\\{name} -> {body}) ({self.value(f'[{item}]', scope, 1)})"
        return self.call(self.rng.choice(self.forms["command"]), scope, depth)

    def call(self, form, scope, depth):
        name, parameters = form
        return " ".join([name, *(f"({self.argument(type, scope, depth - 1)})" for type in parameters)])

    def argument(self, type, scope, depth):
        if type.name != "->":
            return self.value(types.show(type), scope, depth)
        name, (takes, gives) = f"x{len(scope)}", map(types.show, type.parts)
        return f"\\{name} -> {self.value(gives, {**scope, name: takes}, max(depth, 2))}"

    def value(self, type, scope, depth):
        rng = self.rng
        near = [name for name in scope if scope[name] == type] * 3 + self.constants.get(type, [])
        if type == "bool" and depth > 0 and rng.random() < 0.7:
            return self.condition(scope, depth - 1)
        forms = [form for form in self.forms.get(type, []) if depth > -2 or not form[1]]
        if near and (
            not forms
            or rng.random() < (0.9 if depth <= 0 or type in self.constants else 0.4) - 0.5 * (type == "int")
        ):
            return rng.choice(near)
        using = [form for form in forms if {*map(types.show, form[1])} & {*scope.values()} - {"bool"}]
        return self.call(rng.choice(using * 4 + forms), scope, depth) if forms else "nil"

    def condition(self, scope, depth):
        item = self.rng.choice(self.lists)
        shapes = [
            ("({}) < ({})", "int", "int"),
            ("({}) >= ({}) % 4", "int", "int"),
            ("({}) == ({})", item, item),
            ("({}) in ({})", item, f"[{item}]"),
            ("length ({}) > ({})", f"[{item}]", "int"),
            ("({}) and not ({})", "bool", "bool"),
            ("({}) or ({})", "bool", "bool"),
            *[("chance 1 2",)] * 2 * any(name == "chance" for name, _ in self.forms["bool"]),
            *[("at ({}) ({})", "time", "bool")] * ("time" in self.forms),
        ]
        shape, *parts = self.rng.choice(shapes)
        return shape.format(*(self.value(part, scope, depth) for part in parts))
