"""The `nbhelpers` command.

Each command imports what it needs when it runs, since every grading process loads this module.
"""

import os
from collections.abc import Iterator
from pathlib import Path

import click

from nbhelpers.course._grading._limits import CELL_SECONDS
from nbhelpers.course._grading._results import Status
from nbhelpers.exercises._catalogue import LESSONS

DEFAULT_FOLDER = "my-lessons"


@click.group()
@click.version_option(package_name="nbhelpers")
def main() -> None:
    """Naive Bayes by hand: open the lessons, hand them out, and grade them."""


@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[FOLDER] [JUPYTER OPTIONS]")
def lab(arguments: tuple[str, ...]) -> None:
    """Open the first lesson in JupyterLab.

    The lessons are copied to FOLDER (by default my-lessons). Work that is there is kept.
    """
    from jupyterlab.labapp import LabApp

    from nbhelpers.course._export import learner_files

    options = list(arguments)
    folder = Path(options.pop(0) if options and not options[0].startswith("-") else DEFAULT_FOLDER)
    _write(folder, learner_files())
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in options:
        options.append("--allow-root")
    os.chdir(folder)
    LabApp.launch_instance([f"--LabApp.default_url=/lab/tree/{LESSONS[0]}.ipynb", *options])


@main.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--solutions", is_flag=True, help="Fill in the answers.")
@click.option("--nbgrader", is_flag=True, help="Write a course for nbgrader to release and grade.")
def export(folder: Path, solutions: bool, nbgrader: bool) -> None:
    """Write the lessons to FOLDER. Files that are there are kept."""
    from nbhelpers.course._export import learner_files, solution_files
    from nbhelpers.course._nbgrader import nbgrader_files

    if solutions and nbgrader:
        raise click.UsageError("Give --solutions or --nbgrader, not both.")
    files = nbgrader_files if nbgrader else solution_files if solutions else learner_files
    _write(folder, files())


@main.command()
@click.argument(
    "paths",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, path_type=Path),
    metavar="PATH...",
)
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="grades",
    show_default=True,
    metavar="FOLDER",
    help="Where to write the gradebook and the feedback.",
)
@click.option(
    "--timeout",
    type=float,
    default=CELL_SECONDS,
    show_default=True,
    metavar="SECONDS",
    help="How long one cell may run.",
)
def grade(paths: tuple[Path, ...], out: Path, timeout: float) -> None:
    """Grade notebooks, and folders or zips of them.

    This runs the students' code with your rights. It is not a sandbox.
    """
    if not timeout > 0:
        raise click.BadParameter("it must be above 0.", param_hint="--timeout")
    from nbhelpers.course._grading._process import ready_to_run

    with ready_to_run():  # first, so that its imports overlap with these
        from nbhelpers.course._grading._batch import grade_all
        from nbhelpers.course._grading._summary import print_summary

        try:
            rows = grade_all(paths, out, timeout)
        except OSError as error:
            where = error.filename2 or error.filename or out
            raise click.ClickException(
                f"Cannot write to {where}: {error.strerror}. If another program has it open, "
                "close it. Then run the same command again."
            ) from None
    print_summary(rows, out)
    if any(row.result.status == Status.NOT_GRADED for row in rows):
        raise click.ClickException("Some files were not graded. The gradebook's notes say why.")


def _write(folder: Path, files: Iterator[tuple[str, bytes]]) -> None:
    from nbhelpers.course._export import write_new

    try:
        written, kept = write_new(folder, files)
    except OSError as error:
        raise click.ClickException(f"Cannot write to {folder}: {error.strerror}.") from None
    if written:
        click.echo(f"Wrote {len(written)} files to {folder}.")
    if kept:
        click.echo(f"Already in {folder}, and left as they are: {', '.join(kept)}")
