"""One file a lesson, named `_01_bayes_rule.py` for `01-bayes-rule`, with a list `EXERCISES`."""
