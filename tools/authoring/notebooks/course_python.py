"""The Python that a first course with `datascience` teaches, as an allow-list."""

import ast
import builtins
from collections.abc import Iterator

KNOWN_SYNTAX = (
    *(ast.Module, ast.Expr, ast.Assign, ast.Name, ast.Constant, ast.Attribute),
    *(ast.Call, ast.keyword, ast.Import, ast.ImportFrom, ast.alias, ast.expr_context),
    *(ast.FunctionDef, ast.arguments, ast.arg, ast.Return, ast.If, ast.For),
    *(ast.BinOp, ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod, ast.Pow),
    *(ast.UnaryOp, ast.UAdd, ast.USub, ast.Not, ast.BoolOp, ast.And, ast.Or),
    *(ast.Compare, ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE),
)
KNOWN_BUILTINS = {
    *("print", "round", "abs", "len", "min", "max", "sum"),
    *("int", "float", "str", "type", "help"),
}
PRINT = 'use print("Slope:", round(b, 2))'
LOOP = "use a for loop with np.append"
ONE_DIMENSION = "use a Table, or a loop over one-dimensional arrays"
SEED = "use np.random.seed in the set-up, and np.random's own functions"
SYNTAX_ADVICE: dict[object, str] = {
    ast.List: "a list: use make_array",
    ast.Tuple: "a tuple: use make_array, or one name to a line",
    ast.Dict: "a dict: use a Table",
    ast.Set: "a set: use make_array",
    ast.Subscript: "square brackets: use .item, .column, .take or .where",
    ast.AugAssign: "an operator such as +=: write total = total + 1",
    ast.While: "while: use for i in np.arange(n)",
    ast.JoinedStr: f"an f-string: {PRINT}",
    ast.Lambda: "lambda: use def",
    ast.IfExp: "x if c else y: use an if statement",
    ast.Starred: "*arguments: write each one out",
    **dict.fromkeys(
        [ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp],
        f"a comprehension: {LOOP}",
    ),
    **dict.fromkeys(
        [ast.BitAnd, ast.BitOr, ast.BitXor, ast.Invert],
        "&, |, ^ or ~: use .where, once for each condition",
    ),
    **dict.fromkeys(
        [ast.In, ast.NotIn, ast.Is, ast.IsNot], "a test with in or is: use == or are"
    ),
}
NAME_ADVICE = {
    "format": PRINT,
    **dict.fromkeys(["default_rng", "RandomState"], SEED),
    **dict.fromkeys(["pd", "DataFrame", "to_df"], "use a Table"),
    **dict.fromkeys(
        ["reshape", "column_stack", "vstack", "transpose", "outer", "meshgrid"],
        ONE_DIMENSION,
    ),
}


def beyond_the_course(source: str) -> list[str]:
    """What a first-year reader could not read in this code, and what to write."""
    try:
        tree = ast.parse(source)
    except SyntaxError as error:
        return [f"line {error.lineno}: not Python: {error.msg}"]
    found = (f"line {line}: {fault}" for line, fault in _search(tree, 1))
    return list(dict.fromkeys(found))


def _search(node: ast.AST, line: int) -> Iterator[tuple[int, str]]:
    line = getattr(node, "lineno", line)
    if not isinstance(node, KNOWN_SYNTAX):
        unknown = f"{type(node).__name__} syntax: use names, calls, def, if and for"
        yield line, SYNTAX_ADVICE.get(type(node), unknown)
        return
    if fault := _misuse(node):
        yield line, fault
    for child in ast.iter_child_nodes(node):
        yield from _search(child, line)


def _misuse(node: ast.AST) -> str | None:
    """Known syntax, put to a use that the course does not teach."""
    match node:
        case ast.Name(id=name) | ast.Attribute(attr=name) if name in NAME_ADVICE:
            return f"{name}: {NAME_ADVICE[name]}"
        case ast.Call(func=ast.Name(id=name)) if name in vars(builtins):
            if name not in KNOWN_BUILTINS:
                return f"{name}(): use arrays, Tables and for i in np.arange(n)"
        case ast.keyword(arg=None):
            return "**options: write each one out"
        case ast.keyword(arg="axis"):
            return f"axis=: {ONE_DIMENSION}"
        case ast.keyword(arg="rng", value=ast.Name() | ast.Call()):
            return f"a generator passed as rng=: {SEED}"
        case ast.BinOp(left=ast.Constant(value=str()), op=ast.Mod()):
            return f"formatting with %: {PRINT}"
        case ast.Assign(targets=[ast.Attribute()] | [_, _, *_]):
            return "an assignment to anything but one name: write name = value"
        case ast.For(orelse=[_, *_]):
            return "else after for: use an if statement"
        case ast.FunctionDef(args=args):
            if sum(isinstance(part, ast.FunctionDef) for part in ast.walk(node)) > 1:
                return "a function inside a function: define each on its own"
            if args.vararg or args.kwarg or args.kwonlyargs or args.posonlyargs:
                return "*, ** or / among the arguments: name each one"
            typed = node.returns or any(arg.annotation for arg in args.args)
            if typed or node.decorator_list:
                return "an annotation or a decorator: leave it out"
    return None
