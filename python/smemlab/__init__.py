"""The smemlab program without its window, and `%load_ext smemlab`."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from IPython.core.interactiveshell import InteractiveShell

PROGRAM = Path(__file__).parent / "program" / "bin" / "smemlab"


def main() -> None:
    os.execv(PROGRAM, [str(PROGRAM), *sys.argv[1:]])


def load_ipython_extension(ipython: InteractiveShell) -> None:
    from smemlab.magics import smemlab

    ipython.register_magic_function(smemlab, "line_cell")  # type: ignore[arg-type]
