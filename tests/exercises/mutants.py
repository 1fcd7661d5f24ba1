"""Every way to change one small thing in a piece of code."""

import ast
import copy

OPERATORS = [
    [ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod, ast.Pow],
    [ast.BitAnd, ast.BitOr, ast.BitXor],
]
COMPARISONS = [[ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq], [ast.In, ast.NotIn]]
NAMES = [
    ["min", "max", "mean", "sum", "std"],
    ["argmin", "argmax"],
    ["argsort", "sort"],
    ["round", "int", "float"],
    ["sqrt", "abs", "square"],
    ["zeros", "ones"],
    ["extend", "append"],
    ["permutation", "choice"],
    ["train", "test"],
    ["X_train", "X_test"],
    ["low", "high"],
    ["actual", "predicted"],
    ["precision", "recall"],
    ["fold_scores", "fold_sizes"],
    ["ks", "curve"],
    ["turn", "row"],
    ["along", "down"],
    ["StratifiedKFold", "KFold"],
    ["pcr", "pls"],
]
ENDLESS_LOOP_GUARD = "laps = globals().get('laps', 0) + 1; assert laps < 200"


def mutants_of(code):
    """The changed pieces of code, without repeats."""
    tree = ast.parse(code)
    found = []
    for place, node in enumerate(ast.walk(tree)):
        for change in changes_to(node):
            mutant = copy.deepcopy(tree)
            target = list(ast.walk(mutant))[place]
            found.append(ast.unparse(Replace(target, change).visit(mutant)))
    return [each for each in dict.fromkeys(found) if each != ast.unparse(tree)]


def guarded(code):
    """The code, such that a `while` loop that would never end raises an error."""
    tree = ast.parse(code)
    for node in ast.walk(tree):
        if isinstance(node, ast.While):
            node.body += ast.parse(ENDLESS_LOOP_GUARD).body
    return ast.unparse(tree)


class Replace(ast.NodeTransformer):
    def __init__(self, old, new):
        self.old, self.new = old, new

    def visit(self, node):
        return self.new if node is self.old else self.generic_visit(node)


def changes_to(node):
    match node:
        case ast.BinOp(left, op, right):
            yield from (edited(node, op=kind()) for kind in others(type(op), OPERATORS))
            yield from (left, right, edited(node, left=right, right=left))
        case ast.AugAssign(target, op, value):
            yield from (edited(node, op=kind()) for kind in others(type(op), OPERATORS))
            yield ast.copy_location(ast.Assign([target], value), node)
        case ast.Compare(ops=[op]):
            yield from (edited(node, ops=[kind()]) for kind in others(type(op), COMPARISONS))
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value) | float(value)):
            yield from (ast.parse(f"({new})").body[0].value for new in near(value))
        case ast.Constant(str(text)):
            shorter = [text[:at] + text[at + 1 :] for at in range(len(text))]
            yield from map(ast.Constant, [*shorter, text + "a", *others(text, NAMES)])
        case ast.Name(name, ast.Load()):
            yield from (edited(node, id=other) for other in others(name, NAMES))
        case ast.Attribute(attr=name):
            yield from (edited(node, attr=other) for other in others(name, NAMES))
        case ast.Subscript(value, ctx=ast.Load()):
            yield value
        case ast.Slice(lower, upper, step):
            yield from (ast.Slice(upper, lower, step), ast.Slice(lower, step, upper))
        case ast.Tuple(parts, ast.Load()):
            yield edited(node, elts=parts[::-1])
        case ast.Call():
            yield from changed_calls(node)
        case ast.FunctionDef(body=[*before, ast.For() as loop, ast.Return() as last]):
            yield edited(node, body=[*before, edited(loop, body=[*loop.body, last])])


def changed_calls(call):
    """With an argument dropped, with its arguments reversed, or not called at all."""
    for part in [*call.args, *call.keywords]:
        args, keywords = ([p for p in ps if p is not part] for ps in (call.args, call.keywords))
        yield edited(call, args=args, keywords=keywords)
    yield edited(call, args=call.args[::-1])
    yield from call.args[:1]
    if isinstance(call.func, ast.Attribute):
        yield call.func.value


def near(number):
    return [number + 1, number - 1, number * 2, number * 1.1 if number % 1 else 0]


def others(member, families):
    return [each for family in families if member in family for each in family if each != member]


def edited(node, **fields):
    node = copy.copy(node)
    vars(node).update(fields)
    return node
