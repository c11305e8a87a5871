"""What grading found for each student, kept for the marking sheet and the feedback."""

import json
import re
from dataclasses import asdict, dataclass
from pathlib import Path

from tools.course.homework.editions import HomeworkError, fingerprint
from tools.course.homework.lms_downloads import Sender

# The marking folder, which is inside an edition's, and two of its files.
MARKING, RECORDS, ROSTER = "marking", "records.json", "roster.csv"


@dataclass
class Record:
    """`scores` is empty where the code was not graded, and a person must decide."""

    submission: str
    sender: Sender
    scores: dict[str, float]
    notes: list[str]
    reasons: dict[str, list[str]]
    answers: dict[str, str]
    code_fingerprint: str

    @property
    def file_stem(self) -> str:
        """A name for her pages that is safe on any system, and hers alone."""
        letters = re.sub(r"\W+", "-", self.sender.name, flags=re.ASCII).strip("-")
        return f"{letters[:40] or 'student'}-{fingerprint([self.sender.key.encode()])}"


def label_of(marking: Path) -> str:
    return json.loads((marking / RECORDS).read_bytes())["label"]


def load_records(marking: Path, label: str) -> dict[str, Record]:
    """Everyone graded so far in this marking folder, by the key of her sender."""
    if not (marking / RECORDS).exists():
        return {}
    if label_of(marking) != label:
        raise HomeworkError(
            f"{marking} holds the marking of {label_of(marking)}. "
            "Choose another folder, with MARKING."
        )
    stored = json.loads((marking / RECORDS).read_bytes())
    records = [
        Record(**each | {"sender": Sender(**each["sender"])})
        for each in stored["records"]
    ]
    return {record.sender.key: record for record in records}


def save_records(marking: Path, label: str, records: list[Record]) -> None:
    stored = {"label": label, "records": [asdict(record) for record in records]}
    draft = marking / "records.part"
    draft.write_text(json.dumps(stored, indent=1), encoding="utf-8")
    draft.replace(marking / RECORDS)
