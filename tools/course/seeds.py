"""A course's own seed, so that no two courses get the same questions by default."""

import secrets
from pathlib import Path


def own_seed(built: Path, digits: int = 6) -> int:
    """A seed drawn at random the first time, and the same one ever after."""
    kept = built / "seed.txt"
    if not kept.exists():
        built.mkdir(parents=True, exist_ok=True)
        seed = secrets.SystemRandom().randrange(10 ** (digits - 1), 10**digits)
        kept.write_text(f"{seed}\n", encoding="utf-8")
    return int(kept.read_text(encoding="utf-8"))
