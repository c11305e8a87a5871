"""A student's automatic and typed marks, added up."""

from dataclasses import dataclass

from tools.course.homework.marking_sheet import CODE, Typed
from tools.course.homework.records import Record


@dataclass
class Marks:
    """`typed` has a row for each written question, and one for the code."""

    record: Record
    typed: dict[str, Typed]

    @property
    def by_hand(self) -> float | None:
        return self.typed[CODE].marks[0]

    @property
    def change(self) -> float:
        return self.typed[CODE].marks[1] or 0

    @property
    def code(self) -> float:
        automatic = sum(self.record.scores.values())
        return automatic if self.by_hand is None else self.by_hand

    @property
    def written(self) -> dict[str, float]:
        return {
            name: sum(mark or 0 for mark in typed.marks)
            for name, typed in self.typed.items()
            if name != CODE
        }

    @property
    def total(self) -> float:
        return round(max(0, self.code + sum(self.written.values()) + self.change), 4)

    @property
    def waiting_for(self) -> list[str]:
        """The tabs that a person has still to fill in. An empty cell is never a 0."""
        tabs = [name for name in self.written if None in self.typed[name].marks]
        if self.by_hand is None and not self.record.scores:
            tabs.append(CODE)
        elif self.typed[CODE].left_in_replaced_row:
            tabs.append(
                f"{CODE} (the replaced row had entries: copy them, or type 0 as "
                "the change)"
            )
        return tabs
