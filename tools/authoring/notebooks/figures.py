"""The PNG figures among a cell's outputs."""

from base64 import b64decode, b64encode
from io import BytesIO

import numpy as np
from nbformat import NotebookNode
from PIL import Image

# Smoothing and the smaller palette of a stored figure shift colours by less than this.
VISIBLE_SHIFT = 96
# Fewer pixels than one plotted point covers in a small sample.
STRAY_PIXELS = 20


def figures(cell: NotebookNode) -> list[NotebookNode]:
    """The outputs of this cell that hold a PNG."""
    return [o for o in cell.get("outputs", []) if "image/png" in o.get("data", {})]


def alt_text(cell: NotebookNode) -> str:
    return cell.metadata.get("mystnb", {}).get("image", {}).get("alt", "")


def picture(output: NotebookNode) -> Image.Image:
    return Image.open(BytesIO(b64decode(output.data["image/png"]))).convert("RGB")


def look_alike(one: NotebookNode, other: NotebookNode) -> bool:
    """Whether a reader would take two outputs for the same figure."""
    a, b = (np.asarray(picture(output), dtype=int) for output in (one, other))
    if a.shape != b.shape:
        return False
    return bool((np.abs(a - b).max(axis=2) > VISIBLE_SHIFT).sum() <= STRAY_PIXELS)


def shrink(output: NotebookNode) -> None:
    """Store the figure with 256 colours, in about a third of the space."""
    saved = BytesIO()
    fewer = picture(output).quantize(256, method=Image.Quantize.MAXCOVERAGE)
    fewer.save(saved, "png", optimize=True)
    output.data["image/png"] = b64encode(saved.getvalue()).decode()
