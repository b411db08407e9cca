"""A second, naive interpreter: it walks the tree, looks names up, and shares no code with the compiler."""

import operator

from gameengines.plan.language import syntax

NUMBERS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "%": operator.mod,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def strict(arity, function, given=()):
    if len(given) < arity:
        return lambda value: strict(arity, function, (*given, value))
    return None if None in given else fit(function(*given))


def fit(value):
    return None if isinstance(value, int) and not -(2**63) <= value < 2**63 else value


def best(choose, score):
    def narrow(actions):
        scores = [score(action) for action in actions if score(action) is not None]
        return [action for action in actions if scores and score(action) == choose(scores)]

    return [("late", narrow)]


def words(view):
    return {
        **{card: card for card in "IKTCS"},
        "true": True,
        "false": False,
        "nil": None,
        "hand": list(view.hand),
        "stop": [("stop", list)],
        "points": strict(1, lambda card: view.rules.card(card).points),
        "action_card": strict(1, lambda action: action.target),
        "play": strict(1, lambda card: [("late", lambda actions: [a for a in actions if a.target == card])]),
        "forbid": strict(
            1, lambda card: [("early", lambda actions: [a for a in actions if a.target != card])]
        ),
        "prefer": strict(1, lambda test: [("late", lambda actions: [a for a in actions if test(a)])]),
        "avoid": strict(1, lambda test: [("early", lambda actions: [a for a in actions if not test(a)])]),
        "maximize": strict(1, lambda score: best(max, score)),
        "each": strict(2, lambda f, items: [command for item in items for command in f(item) or []]),
        "map": strict(2, lambda f, items: [f(item) for item in items]),
        "filter": strict(2, lambda f, items: [item for item in items if f(item)]),
        "sum": strict(1, lambda items: None if None in items else sum(items)),
        "length": strict(1, len),
        "nth": strict(2, lambda n, items: dict(enumerate(items, 1)).get(n)),
        "min": strict(2, min),
        "even": strict(1, lambda n: n % 2 == 0),
    }


def combine(sign, left, right):
    if sign in ("==", "!="):
        return (left == right) == (sign == "==")
    if sign == "or" and True in (left, right):
        return True
    if sign == "and" and False in (left, right):
        return False
    if left is None or right is None or (sign in "/%" and right == 0):
        return None
    if sign in ("in", "not in"):
        return (left in right) == (sign == "in")
    return right if sign in ("and", "or") else fit(NUMBERS[sign](left, right))


def evaluate(node, scope):
    """`scope` maps each name to a function that gives its value."""
    match node:
        case syntax.Name():
            return scope[node.text]()
        case syntax.Number() | syntax.String():
            return fit(node.value)
        case syntax.Collection():
            items = [evaluate(item, scope) for item in node.items]
            return [item for at, item in enumerate(items) if not (node.is_set and item in items[:at])]
        case syntax.Block():
            return commands(node, scope, {})
        case syntax.Prefix():
            return strict(1, operator.not_ if node.operator == "not" else operator.neg)(
                evaluate(node.operand, scope)
            )
        case syntax.Chain():
            value = evaluate(node.operands[0], scope)
            for sign, operand in zip(node.operators, node.operands[1:], strict=True):
                value = combine(sign, value, evaluate(operand, scope))
            return value
        case syntax.If():
            taken = next((branch for test, branch in node.branches if evaluate(test, scope)), node.otherwise)
            return [] if taken is None else evaluate(taken, scope)
        case syntax.Lambda():
            name, *rest = node.parameters
            body = syntax.Lambda(0, tuple(rest), node.body) if rest else node.body
            return lambda value: evaluate(body, {**scope, name: lambda: value})
        case syntax.Apply():
            value = evaluate(node.function, scope)
            for argument in node.arguments:
                value = value and value(evaluate(argument, scope))
            return value


def commands(block, scope, shared):
    found = []
    for statement in block.statements:
        if isinstance(statement, syntax.Definition):
            scope = {**scope, statement.name: lambda body=statement.body, scope=scope: evaluate(body, scope)}
            if statement.shared:
                shared[statement.name] = scope[statement.name]
        else:
            found += evaluate(statement, scope) or []
    return found


def decide(plans, view):
    """The actions left after each command."""
    shared = {name: lambda value=value: value for name, value in words(view).items()}
    actions, trail = list(view.legal_actions), []
    for plan in plans:
        found = commands(plan, dict(shared), shared)
        for _, narrow in sorted(found, key=lambda command: command[0] != "early"):
            actions = narrow(actions) or actions
            trail.append(tuple(actions))
        if any(kind == "stop" for kind, _ in found):
            break
    return trail
