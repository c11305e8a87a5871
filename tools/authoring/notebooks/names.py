"""Which cell makes each name, and which cells may use it."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass

from tools.authoring.notebooks.pieces import Piece
from tools.authoring.notebooks.prose import ties

MAGIC = re.compile(r"^%\w.*$", re.MULTILINE)
FUNCTIONS = (ast.FunctionDef, ast.Lambda)
SCOPES = (*FUNCTIONS, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
IN_PLACE_METHODS = {
    *("append", "append_column", "relabel", "remove", "set_format", "move_to_start"),
    *("move_to_end", "extend", "insert", "pop", "update", "clear", "reverse"),
    *("fill", "put", "resize"),
}
DATA_MAKERS = {
    *("random", "default_rng", "rvs", "sample", "sample_proportions", "shuffle"),
    *("Table", "with_column", "with_columns", "with_row", "with_rows", "make_array"),
    "DataFrame",
}


def parse(source: str) -> ast.Module:
    """Code that does not parse counts as empty: running it reports the error."""
    try:
        return ast.parse(MAGIC.sub("", source).strip())
    except SyntaxError:
        return ast.Module([], [])


def _in_scope(scope: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(scope):
        yield child
        if not isinstance(child, SCOPES):
            yield from _in_scope(child)


def bindings(scope: ast.AST) -> dict[str, str]:
    """The names that a scope makes, each as an "import", "counter" or "value"."""
    made: dict[str, str] = {}
    counters: set[ast.AST] = set()
    for node in _in_scope(scope):
        match node:
            case ast.For(target=target):
                counters.update(ast.walk(target))
            case ast.alias(name=name, asname=asname):
                made[asname or name.partition(".")[0]] = "import"
            case ast.Name(id=name) if node in counters:
                made.setdefault(name, "counter")
            case (
                ast.Name(id=name, ctx=ast.Store() | ast.Del())
                | ast.FunctionDef(name=name)
                | ast.ClassDef(name=name)
                | ast.arg(arg=name)
            ):
                made[name] = "value"
    made.pop("_", None)
    return made


def _mentions(scope: ast.AST) -> list[ast.Name]:
    """Each mention of a name that this scope takes from outside itself."""
    mentions = []
    for node in _in_scope(scope):
        if isinstance(node, SCOPES):
            mentions += _mentions(node)
        elif isinstance(node, ast.Name):
            mentions.append(node)
    own = bindings(scope)
    return [mention for mention in mentions if mention.id not in own]


def borrowed(tree: ast.AST) -> set[str]:
    """The names that this code needs from other cells."""
    return {mention.id for mention in _mentions(tree)}


def _changed(node: ast.AST) -> ast.AST | None:
    """The object that this node alters in place."""
    match node:
        case ast.Subscript(ctx=ast.Store() | ast.Del()):
            return node.value
        case ast.Attribute(ctx=ast.Store() | ast.Del()):
            return node.value
        case ast.Call(ast.Attribute(ast.Attribute(attr="random"), "shuffle"), [array]):
            return array
        case ast.keyword(arg="out"):
            return node.value
        case ast.Call(ast.Attribute(owner, method), arguments, keywords):
            # An array sorts itself. A Table, which needs a label, makes a copy.
            sorts = method == "sort" and not (arguments or keywords)
            asked = any(keyword.arg == "inplace" for keyword in keywords)
            if method in IN_PLACE_METHODS or sorts or asked:
                return owner
    return None


def _owner(node: ast.AST | None) -> ast.AST | None:
    """The name behind `table.column("x")` or `rows[0].cells`."""
    match node:
        case ast.Call(func=ast.Attribute(value=inner, attr="column")):
            return _owner(inner)
        case ast.Attribute(value=inner) | ast.Subscript(value=inner):
            return _owner(inner)
    return node


@dataclass(frozen=True)
class Origin:
    piece: Piece
    kind: str


def _origins(pieces: list[Piece]) -> dict[str, Origin]:
    origins: dict[str, Origin] = {}
    for piece in pieces:
        if piece.is_code:
            for name, kind in bindings(parse(piece.source)).items():
                origins.setdefault(name, Origin(piece, kind))
    return origins


def rebinding_faults(pieces: list[Piece]) -> Iterator[str]:
    """What would make a cell unsafe to run again."""
    origins = _origins(pieces)
    for piece in (piece for piece in pieces if piece.is_code):
        tree = parse(piece.source)
        for name, kind in bindings(tree).items():
            first = origins[name]
            harmless = kind == first.kind and kind in ("counter", "import")
            if first.piece is not piece and not harmless:
                yield (
                    f"{piece.place}: rebinds {name}, which cell {first.piece.home} "
                    "made: choose a new name"
                )
        changed = [_owner(_changed(node)) for node in ast.walk(tree)]
        for mention in _mentions(tree):
            origin = origins.get(mention.id)
            if origin and origin.kind == "counter":
                yield f"{piece.place}: uses {mention.id}, another cell's loop counter"
            elif origin and origin.kind == "value" and mention in changed:
                yield (
                    f"{piece.place}: changes {mention.id} in place: make a changed "
                    "copy under a new name"
                )


def reach_faults(pieces: list[Piece]) -> Iterator[str]:
    """Uses of a name from a cell that the reader may not have seen."""
    origins = _origins(pieces)
    set_up = next((piece for piece in pieces if piece.is_code), None)
    for piece in pieces:
        sources = [t.expression for t in ties(piece.source)]
        trees = map(parse, [piece.source] if piece.is_code else sources)
        used = {name for tree in trees for name in borrowed(tree)}
        for name in sorted(used & origins.keys()):
            maker, kind = origins[name].piece, origins[name].kind
            if kind == "counter" or (kind == "import" and maker is set_up):
                continue
            uses = f"{piece.place}: uses {name}, from"
            if maker.folded and not piece.folded:
                yield f"{uses} folded cell {maker.home}: make it in a visible cell"
            elif maker.in_solution and maker.home != piece.home:
                yield f"{uses} the solution in cell {maker.home}: work it out afresh"
            elif maker.optional and not piece.optional:
                yield (
                    f"{uses} optional cell {maker.home}: make it in a section that "
                    "is not optional, or mark this part optional too"
                )


def give_away_faults(pieces: list[Piece]) -> Iterator[str]:
    """Folded code among the exercises that shows how their data were made."""
    makers = set(DATA_MAKERS)
    for piece in (piece for piece in pieces if piece.is_code):
        tree = parse(piece.source)
        for function in tree.body:
            if isinstance(function, ast.FunctionDef) and _words(function) & makers:
                makers.add(function.name)
        found = ", ".join(sorted(_words(tree) & makers))
        if found and piece.folded and piece.section == "Exercises":
            yield (
                f"{piece.place}: makes data ({found}), so its fold could give the "
                "answer away: it may only draw, or call a helper"
            )


def _words(tree: ast.AST) -> set[str]:
    return {getattr(n, "id", getattr(n, "attr", "")) for n in ast.walk(tree)}
