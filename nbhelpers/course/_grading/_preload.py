"""What the fork server imports once, so that no student's process has to."""

import gc
import importlib

from nbhelpers.exercises._catalogue import LESSONS, exercises_of

MODULES = (
    "matplotlib.pyplot",
    "nbhelpers._plots",
    "nbhelpers.course._cli",  # multiprocessing loads the command's script in every process
    "nbhelpers.course._grading._worker",
    "seaborn",
    "sklearn.metrics",
    "sklearn.model_selection",
    "sklearn.naive_bayes",
    "sklearn.pipeline",
    "sklearn.preprocessing",
)

for module in MODULES:
    importlib.import_module(module)
for lesson in LESSONS:
    exercises_of(lesson)
gc.freeze()  # or each copy's first collection would touch, and so copy, every page
