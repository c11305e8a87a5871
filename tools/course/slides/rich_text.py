"""A notebook's Markdown and inline TeX, as runs of styled text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pylatexenc.latex2text import LatexNodes2Text

MARKDOWN = MarkdownIt().enable("table").use(dollarmath_plugin)
TIE = "<!-- ="
# With this after it, a displayed formula would be read as part of a paragraph.
COMMENT_ON_FORMULA = re.compile(r"(?<=\$\$) *<!--.*?-->")
SCRIPT = re.compile(r"([_^])(\{[^{}]*\}|.)")
# TeX swallows this space, and then adds its own around an operator.
SPACE_AFTER_SYMBOL = re.compile(r"(\\[a-z]+) ")
ROOT_OF_ONE_SYMBOL = re.compile(r"√\((\w+)\)")


@dataclass(frozen=True)
class Run:
    """`script` is "^" for a superscript and "_" for a subscript."""

    text: str
    bold: bool = False
    italic: bool = False
    code: bool = False
    script: str = ""


def parse(markdown: str) -> list[SyntaxTreeNode]:
    """Its paragraphs, lists, quotations and other blocks."""
    return SyntaxTreeNode(MARKDOWN.parse(COMMENT_ON_FORMULA.sub("", markdown))).children


def spelled(tex: str) -> str:
    """TeX in ordinary characters, such as √ and ×."""
    text = LatexNodes2Text(strict_latex_spaces=True).latex_to_text(
        SPACE_AFTER_SYMBOL.sub(r"\1{} ", tex)
    )
    return ROOT_OF_ONE_SYMBOL.sub(r"√\1", text).replace("-", "−")


def _mathematics(tex: str, style: Run) -> Iterator[Run]:
    # Scripts pass through pylatexenc as marks that it leaves alone.
    marked = SCRIPT.sub(r"⟦\1\2⟧", tex)
    for part in re.split("[⟦⟧]", spelled(marked).replace(" ", "\N{NO-BREAK SPACE}")):
        script = part[0] if part.startswith(("^", "_")) else ""
        for word in re.findall(r"[A-Za-z]+|[^A-Za-z]+", part.removeprefix(script)):
            variable = word.isalpha() and not re.search(
                rf"\\{word}|\\text\{{[^}}]*{word}", tex
            )
            yield replace(style, text=word, italic=variable, script=script)


def runs(node: SyntaxTreeNode, style: Run | None = None) -> list[Run]:
    """A number that is tied to the code is a result, and is made bold."""
    style, found = style or Run(""), list[Run]()
    for child in node.children:
        match child.type:
            case "text" | "code_inline":
                code = child.type == "code_inline"
                found.append(replace(style, text=child.content, code=code))
            case "softbreak" | "hardbreak":
                found.append(replace(style, text=" "))
            case "math_inline":
                found += _mathematics(child.content, style)
            case "html_inline" if child.content.startswith(TIE) and found:
                last = found.pop()
                before, space, number = last.text.rpartition(" ")
                found.append(replace(last, text=before + space))
                found.append(replace(last, text=number, bold=True))
            case "strong":
                found += runs(child, replace(style, bold=True))
            case "em":
                found += runs(child, replace(style, italic=True))
            case "paragraph" if found:
                found += [Run(" "), *runs(child, style)]
            case _:
                found += runs(child, style)
    return [run for run in found if run.text]


def words(styled: list[Run]) -> str:
    return "".join(run.text for run in styled).strip()


def capitalised(styled: list[Run]) -> list[Run]:
    """With a capital letter first, unless it opens with a symbol or code."""
    first, *rest = styled
    if first.code or first.italic or re.match(r"[b-z]\b", first.text):
        return styled
    return [replace(first, text=first.text[0].upper() + first.text[1:]), *rest]


def plain(markdown: str) -> str:
    """The words of some Markdown, a block to a line."""
    lines = (
        (
            spelled(block.content).strip()
            if block.type == "math_block"
            else words(runs(block))
        )
        for block in parse(markdown)
    )
    return "\n".join(filter(None, lines))
