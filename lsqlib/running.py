"""Run a notebook from top to bottom in a fresh kernel. The file itself is left alone."""

import re
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError


class LessonError(Exception):
    """Names the notebook and the cell that failed."""


def run(path: Path, first: str = "") -> Any:
    """The notebook with fresh outputs. The code in `first` runs before its cells."""
    try:
        notebook = nbformat.read(path, as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise LessonError(f"{path.name} is not a readable notebook: {error}") from None
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        allow_errors=True,
        coalesce_streams=True,
        record_timing=False,
        resources={"metadata": {"path": str(path.parent)}},
    )
    with client.setup_kernel():
        assert client.kc is not None
        client.wait_for_reply(client.kc.execute(first, silent=True))
        for index, cell in enumerate(notebook.cells):
            where = f"{path.name}, cell {index + 1} ({cell.source.partition(chr(10))[0]:.60})"
            try:
                client.execute_cell(cell, index)
            except (CellTimeoutError, DeadKernelError) as error:
                raise LessonError(f"{where}: {error}") from None
            errors = [out for out in cell.get("outputs", []) if out.output_type == "error"]
            if errors and "raises-exception" not in cell.metadata.get("tags", []):
                report = re.sub(r"\x1b\[[\d;]*m", "", "\n".join(errors[0].traceback))
                raise LessonError(f"{where}: {errors[0].ename}: {errors[0].evalue}\n\n{report}")
    return notebook
