"""The commands: lab, export and grade, and the build that makes the notebooks."""
