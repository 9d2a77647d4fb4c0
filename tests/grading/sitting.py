"""A student's sitting at a notebook, in this process: far quicker than a kernel."""

from contextlib import contextmanager

from IPython.utils.capture import capture_output
from lesson_shell import fresh_shell
from nbformat import from_dict

SHOWING = {"picture", "explorer", "practice", "score"}


class Sitting:
    """It runs cells, and leaves their outputs and prompt numbers in them, as an editor does."""

    def __init__(self, cells, shell):
        self.cells, self.shell, self.count = cells, shell, 0

    def run(self, *cell_ids):
        for cell_id in cell_ids:
            self.run_cell(next(cell for cell in self.cells if cell.get("id") == cell_id))

    def run_all(self, until=None):
        for cell in self.cells:
            role = cell["metadata"].get("nbhelpers", {}).get("role")
            if cell["cell_type"] == "code" and role not in SHOWING:
                self.run_cell(cell)
            if until and cell.get("id") == until:
                return

    def run_cell(self, cell):
        with capture_output() as captured:
            self.shell.run_cell("".join(cell["source"]), store_history=True, cell_id=cell.get("id"))
        outputs = [
            {"output_type": "display_data", "data": each.data, "metadata": each.metadata}
            for each in captured.outputs
        ]
        if captured.stdout:
            outputs.append({"output_type": "stream", "name": "stdout", "text": captured.stdout})
        self.count += 1
        cell.update(outputs=from_dict(outputs), execution_count=self.count)


@contextmanager
def sitting(cells):
    with fresh_shell() as shell:
        shell.kernel = None  # by this, nbhelpers knows that it may show more than text
        shell.showsyntaxerror = lambda *_, **__: None
        yield Sitting(cells, shell)


def shown_by(cell):
    """The text of a cell's outputs."""
    texts = []
    for output in cell["outputs"]:
        data = output.get("data", {})
        texts.append(data.get("text/markdown") or data.get("text/plain") or output.get("text", ""))
    return "\n".join(texts).strip()
