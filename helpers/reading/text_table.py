"""A Table that shows its labels and cells in a notebook exactly as they were typed."""

from helpers.datasets import make_table, table_class

# A Table cuts long cells short, which could cut an escape in two. So each special
# character goes through as one private-use character, and is escaped afterwards.
_STAND_INS = "\ue000\ue001\ue002\ue003"
_HIDE = str.maketrans("<>&$", _STAND_INS)
# MathJax looks for a pair of dollar signs only within one element.
_ESCAPES = ["&lt;", "&gt;", "&amp;", "<span>$</span>"]
_ESCAPE = dict(zip(map(ord, _STAND_INS), _ESCAPES, strict=True))


class TextTable(table_class()):  # type: ignore[misc]
    """A plain Table would take the <b> or the $ in a reader's file for markup."""

    def as_html(self, max_rows: int = 0) -> str:
        safe = make_table({})
        for label in self.labels:
            cells = self.column(label)[: max_rows or None]
            if cells.dtype.kind in "OU":
                cells = [c.translate(_HIDE) if isinstance(c, str) else c for c in cells]
            safe.append_column(label.translate(_HIDE), cells, self._formats.get(label))
        html = safe.as_html().translate(_ESCAPE)
        omitted = self.num_rows - safe.num_rows
        return f"{html}\n<p>... ({omitted} rows omitted)</p>" if omitted else html
