"""The `nbhelpers` command."""

import gc

import click

from nbteach.commands.assign import assign
from nbteach.commands.grade import grade
from nbteach.commands.lessons import build, export, lab, score

# The libraries stay to the end. Searching them for garbage would only slow each command.
gc.freeze()


@click.group(commands=[lab, score, export, assign, grade, build])
@click.version_option(package_name="nbhelpers")
def main() -> None:
    """Naive Bayes by hand: open the lessons and see your score, or hand out and grade work."""
