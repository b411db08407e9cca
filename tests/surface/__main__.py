"""Pin the surface of the coming version."""

from pathlib import Path

import gameengines
from tests.surface import outlines

lines = [f"{name} {outline}".rstrip() for name, outline in outlines().items()]
Path(__file__).with_name(f"{gameengines.__version__}.txt").write_text(
    "\n".join(lines) + "\n", encoding="utf-8"
)
