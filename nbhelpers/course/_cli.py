"""The `nbhelpers` command."""

import os
from pathlib import Path

import click

from nbhelpers.course._export import Files, learner_files, solution_files, write_new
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
    from jupyterlab.labapp import LabApp  # slow to import, and no other command needs it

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
def export(folder: Path, solutions: bool) -> None:
    """Write the lessons to FOLDER. Files that are there are kept."""
    _write(folder, solution_files() if solutions else learner_files())


def _write(folder: Path, files: Files) -> None:
    try:
        written, kept = write_new(folder, files)
    except OSError as error:
        raise click.ClickException(f"Cannot write to {folder}: {error.strerror}.") from None
    if written:
        click.echo(f"Wrote {len(written)} files to {folder}.")
    if kept:
        click.echo(f"Already in {folder}, and left as they are: {', '.join(kept)}")
