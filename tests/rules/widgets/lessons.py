"""The notebooks as git keeps them: run from the top, with their figures and nothing else.

After editing one, run `python -m tests.rules.widgets.lessons` to store it that way.
"""

import tempfile

import nbformat
from nbclient import NotebookClient

from rules.management.commands.notebooks import originals

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def executed(path, folder):
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, timeout=300, record_timing=False).execute(cwd=str(folder))
    return notebook


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def is_figure(output):
    return any(kind.startswith("image/") for kind in output.get("data", {}))


def store(path):
    with tempfile.TemporaryDirectory() as folder:
        notebook = executed(path, folder)
    notebook.metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = list(filter(is_figure, cell.outputs))
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for original in originals():
        store(original)
