"""`%%smemlab` and `%smemlab`. The program does all the work."""

from __future__ import annotations

import html
import shlex
import subprocess
import tempfile
from pathlib import Path

from IPython.core.error import UsageError
from IPython.display import display

from smemlab import PROGRAM

NOT_DONE = 2


def smemlab(line: str, cell: str | None = None) -> None:
    """`%%smemlab [options of check]` checks the cell as a CUDA program.

    `%smemlab LESSON` shows a lesson, and `%smemlab` lists them.
    """
    try:
        words = shlex.split(line)
    except ValueError as cause:
        raise UsageError(f"cannot read the options: {cause}") from None
    with tempfile.TemporaryDirectory() as folder:
        if cell is not None:
            _check(cell, words, Path(folder))
        elif words:
            _show(words, Path(folder))
        else:
            _run(["list"], Path(folder))


def _check(cell: str, options: list[str], folder: Path) -> None:
    source, trace = folder / "cell.cu", folder / "cell.smemtrace"
    # The empty line stands for `%%smemlab`, so that line numbers are the cell's.
    source.write_text("\n" + cell, encoding="utf-8")
    try:
        _run(["check", str(source), "-I", ".", "--trace", str(trace), *options], folder)
    finally:
        if trace.exists():
            _show([str(trace)], folder)


def _show(target: list[str], folder: Path) -> None:
    page = folder / "page.html"
    _run(["export", "-o", str(page), *target], folder)
    markup = html.escape(page.read_text(encoding="utf-8").replace(f"{folder}/", ""))
    frame = (
        '<iframe title="smemlab" sandbox="allow-scripts allow-downloads" '
        f'style="width:100%;height:720px;border:0" srcdoc="{markup}"></iframe>'
    )
    display({"text/html": frame, "text/plain": "[smemlab's picture]"}, raw=True)


def _run(arguments: list[str], folder: Path) -> None:
    """Prints what the program says, and stops the notebook if it could not do its job."""
    done = subprocess.run(
        [str(PROGRAM), *arguments],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    print(done.stdout.replace(f"{folder}/", ""), end="")
    if done.returncode >= NOT_DONE or done.returncode < 0:
        raise UsageError("smemlab could not finish: the cause is above")
