"""The `nbhelpers` command."""

import atexit
import gc

import click

from nbteach.commands.assign import assign
from nbteach.commands.grade import grade
from nbteach.commands.lessons import build, export, lab, score


@click.group(commands=[lab, score, export, assign, grade, build])
@click.version_option(package_name="nbhelpers")
def main() -> None:
    """Naive Bayes by hand: open the lessons and see your score, or hand out and grade work."""
    atexit.register(gc.freeze)  # or Python spends a while at exit searching libraries for garbage
