"""Right answers and known mistakes for lesson 5."""

import math
from collections import Counter
from collections.abc import Callable
from copy import deepcopy
from functools import cache, partial
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import log_softmax, softmax

from nbhelpers import NaiveBayes, load
from nbhelpers.distributions import Gaussian
from nbhelpers.exercises import CLASSIFIERS, COUNTING, Exercise, Mistake, choice_exercise


def cliff(added: float = 2, added_to_total: float = 2 * 5) -> float:
    return (3 + added) / (20 + added_to_total)


def smoothed_levels(
    values: list[str],
    levels: list[str],
    alpha: float,
    level_count: Callable[[list[str], list[str]], int] = lambda _, levels: len(levels),
) -> dict[str, float]:
    counts = Counter(values)
    total = counts.total() + alpha * level_count(values, levels)
    return {level: (counts[level] + alpha) / total for level in levels}


def zeros_raised(values: list[str], levels: list[str], alpha: float) -> dict[str, float]:
    counts = {level: values.count(level) or alpha for level in levels}
    return {level: count / sum(counts.values()) for level, count in counts.items()}


def seen_levels_only(values: list[str], levels: list[str], alpha: float) -> dict[str, float]:
    smoothed = smoothed_levels(values, levels, alpha)
    return {level: smoothed[level] for level in values}


def level_trials() -> list[tuple[Any, ...]]:
    return [
        (["rock", "rock", "sand", "rock"], ["rock", "sand", "ice"], 1.0),
        (["no"] * 7, ["yes", "no"], 0.5),
        (list("abacabad"), list("abcdef"), 2.0),
        (["wet", "dry", "dry"], ["dry", "wet"], 0.0),
        (["AB", "O", "AB", "A"], ["O", "B", "A", "AB"], 0.1),
    ]


def log_products(priors: np.ndarray, factors: np.ndarray) -> np.ndarray:
    return np.array([math.fsum(map(math.log, row)) for row in np.column_stack([priors, factors])])


def normalised(values: np.ndarray) -> np.ndarray:
    return values / values.sum()


def to_three_digits(factors: np.ndarray) -> np.ndarray:
    """A handout carries the trials' inputs, and shorter numbers keep it small."""
    return np.array([[float(f"{factor:.3g}") for factor in row] for row in factors])


@cache
def factor_trials() -> list[tuple[Any, ...]]:
    """Close contests, then ones with a class so far behind that only the largest is a safe shift.

    Then two classes with the same tiny factors in another order, which no rescaling can save.
    Last, tiny factors that differ, which are lost if a small number is added to each.
    """
    random = np.random.default_rng(5)
    close = [
        (
            np.array(priors),
            random.uniform(0.01, 0.3, width) * random.uniform(0.97, 1.03, (len(priors), width)),
        )
        for priors, width in [([0.3, 0.7], 4), ([0.8, 0.2], 1500), ([0.5, 0.1, 0.4], 3000)]
    ]
    priors, factors = close[-1]
    behind = [(priors, factors * np.roll([[0.25], [1], [1]], place)) for place in (0, 2)]
    tiny = 1e-20 * random.uniform(0.001, 1, 4000)
    reordered = (np.array([0.6, 0.4]), np.array([tiny, tiny[::-1]]))
    different = (np.array([0.25, 0.75]), np.array([[8e-40, 0.5, 2.5], [1e-40, 0.7, 1.5]]))
    trials = [*close, *behind, reordered, different]
    return [(priors, to_three_digits(factors)) for priors, factors in trials]


def flu(
    prior: tuple[float, float] = (0.2, 0.8),
    cough: tuple[float, float] = (0.3, 0.5),
    swab: tuple[float, float] = (1, 1),
) -> float:
    return float(normalised(np.prod([prior, (0.9, 0.2), cough, swab], axis=0))[0])


ODD_FLOWER = {"Petal.Length": 3, "Petal.Width": 2}


def whole_petals() -> tuple[pd.DataFrame, pd.Series]:
    iris = load("iris")
    return iris[list(ODD_FLOWER)].astype(int), iris["Species"]


def odd_products(alpha: float = 0.5) -> pd.Series:
    """Each species has a third of the flowers."""
    petals, species = whole_petals()
    matches = (petals == pd.Series(ODD_FLOWER)).groupby(species).sum()
    likelihoods = (matches + alpha) / (len(species) / 3 + alpha * petals.nunique())
    return likelihoods.prod(axis=1) / 3


def odd_flower(alpha: float = 0.5) -> pd.Series:
    products = odd_products(alpha)
    return products / products.sum()


def odd_flower_as_measurements() -> pd.Series:
    return NaiveBayes(Gaussian()).fit(*whole_petals()).explain(ODD_FLOWER).posterior


EXERCISES = [
    Exercise(
        id="smoothed-likelihood",
        title="One smoothed likelihood",
        variable="p_cliff",
        right=cliff,
        rtol=3e-3,  # room for three decimal places
        mistakes=(
            Mistake(
                "not smoothed",
                "That is the plain share of the nests. Add α to the count of every kind of place "
                "first.",
                partial(cliff, 0, 0),
            ),
            Mistake(
                "total unchanged",
                "That adds α to the count, but nothing to the total. The denominator must include "
                "the imaginary nests too.",
                partial(cliff, 2, 0),
            ),
            Mistake(
                "K forgotten",
                "That adds α to the total only once. Every kind of place gets α imaginary nests.",
                partial(cliff, 2, 2),
            ),
            Mistake(
                "K added without α",
                "That is what you get if you add K to the total, and not α times K. If you "
                "rounded, give more digits.",
                partial(cliff, 2, 5),
            ),
            Mistake(
                "K taken as 3",
                "That uses K = 3. Count all the possible kinds of place.",
                partial(cliff, 2, 6),
            ),
            Mistake(
                "K taken as 2",
                "That uses K = 2. K is the number of possible kinds of place.",
                partial(cliff, 2, 4),
            ),
            Mistake(
                "α taken as 1",
                "That is the answer for α = 1. The question has a different α.",
                partial(cliff, 1, 5),
            ),
        ),
        other_classes=("Adelie", "Gentoo"),
    ),
    Exercise(
        id="smooth-raw-values",
        title="Smoothing from raw values",
        variable="level_probabilities",
        points=2,
        right=smoothed_levels,
        trials_include="a level that the class never had, an alpha of 0, and levels whose names "
        "start with the same letter",
        trials=level_trials,
        forbidden=COUNTING,
        mistakes=(
            Mistake(
                "K forgotten",
                "Your probabilities sum to more than 1. Every level gets alpha, so add it to the "
                "total once for each level.",
                partial(smoothed_levels, level_count=lambda *_: 1),
            ),
            Mistake(
                "total unchanged",
                "That adds alpha to each count, but adds nothing to the total that you divide by.",
                partial(smoothed_levels, level_count=lambda *_: 0),
            ),
            Mistake(
                "K from this class alone",
                "K is the number of all the possible levels, including those that this class "
                "never had.",
                partial(smoothed_levels, level_count=lambda values, _: len(set(values))),
            ),
            Mistake(
                "K added without α",
                "Your probabilities sum to 1 only when alpha is 1. The total must grow by alpha "
                "for each level.",
                lambda values, levels, alpha: {
                    level: (values.count(level) + alpha) / (len(values) + len(levels))
                    for level in levels
                },
            ),
            Mistake(
                "unseen levels left out",
                "A level that this class never had needs a probability too. Loop over levels, not "
                "over values.",
                seen_levels_only,
            ),
            Mistake(
                "only zeros raised",
                "That changes only the counts that are zero. Add alpha to every count.",
                zeros_raised,
            ),
            Mistake(
                "α taken as 1",
                "That is right only when alpha is 1. Use the argument.",
                lambda values, levels, _: smoothed_levels(values, levels, 1),
            ),
        ),
    ),
    choice_exercise(
        id="huge-alpha",
        title="A very large α",
        variable="with_huge_alpha",
        right="b",
        why="The likelihoods become almost equal in all the classes, so they cancel. The priors "
        "are not smoothed, so they remain.",
        wrong={
            "a": "The likelihoods do become equal. But each product also has a prior, and we do "
            "not smooth the priors.",
            "c": "The zero no longer matters, but neither do the counts that supported Gentoo. "
            "The imaginary birds hide all the real ones.",
            "d": "The numerator grows as well as the denominator. Each likelihood gets close to "
            "1/K, not to zero.",
        },
    ),
    Exercise(
        id="product-in-logs",
        title="A product in logs",
        variable="log_of_product",
        right=lambda: math.fsum(map(math.log, [0.3, *[0.02] * 400])),
        rtol=1e-4,  # the prior is under a thousandth of the answer
        mistakes=(
            Mistake(
                "log taken after underflow",
                "That is the log of 0: the product is too small for Python to store. Take the log "
                "of each factor first, and add the logs.",
                lambda: -math.inf,
            ),
            Mistake(
                "prior forgotten",
                "That is the log of the likelihoods only. The prior is a factor too.",
                lambda: 400 * math.log(0.02),
            ),
            Mistake(
                "prior not logged",
                "That adds the prior itself. Add the log of the prior.",
                lambda: 0.3 + 400 * math.log(0.02),
            ),
            Mistake(
                "prior repeated",
                "There are 400 likelihoods, but the prior is a factor only once.",
                lambda: 400 * math.log(0.3 * 0.02),
            ),
            Mistake(
                "logs multiplied",
                "That multiplies by the log of the prior. The logs of the factors must be added.",
                lambda: math.log(0.3) * 400 * math.log(0.02),
            ),
            Mistake(
                "base 10",
                "That is the log to base 10. Use the natural log, np.log.",
                lambda: math.log10(0.3) + 400 * math.log10(0.02),
            ),
        ),
    ),
    choice_exercise(
        id="logs-without-smoothing",
        title="Logs without smoothing",
        variable="unsmoothed_logs",
        right="d",
        why="Logs fix underflow, and smoothing fixes counts of zero. They are different problems, "
        "so we need both.",
        wrong={
            "a": "Logs help when a product is tiny but not zero. Here one factor really is zero, "
            "so the true product is zero.",
            "b": "We add the log of the factor, not the factor itself. The log of 1 is 0, but "
            "what is the log of 0?",
            "c": "The evidence is the sum of both products, and the product for ham is not zero.",
        },
    ),
    Exercise(
        id="safe-posterior",
        title="A posterior that cannot underflow",
        variable="safe_posterior",
        points=3,
        right=lambda *given: softmax(log_products(*given)),
        trials_include="thousands of factors, factors as small as 1e-40, and a first or last class "
        "that is far less probable than the others",
        trials=lambda: deepcopy(factor_trials()),  # an answer may change its arguments
        forbidden=(
            *CLASSIFIERS,
            "nbhelpers.by_hand.log_sum_exp",
            "scipy",
            "sklearn.utils.extmath.softmax",
        ),
        mistakes=(
            Mistake(
                "underflow",
                "That works for a few features, but gives 0/0 for thousands. Add logs, and "
                "subtract the largest sum before you call np.exp.",
                lambda *given: normalised(np.exp(log_products(*given))),
            ),
            Mistake(
                "smallest subtracted",
                "When one class is much less probable than another, np.exp gives infinity. "
                "Subtract the largest log, not the smallest.",
                lambda *given: normalised(
                    np.exp(log_products(*given) - log_products(*given).min())
                ),
            ),
            Mistake(
                "prior not logged",
                "That adds the priors themselves to the logs. Take their logs too.",
                lambda priors, factors: softmax(log_products(np.exp(priors), factors)),
            ),
            Mistake(
                "logs normalised",
                "That divides the logs by their sum. Convert them back with np.exp before you "
                "divide.",
                lambda *given: normalised(log_products(*given)),
            ),
            Mistake(
                "not normalised",
                "Your most probable class always gets exactly 1. Divide by the sum, so that the "
                "results sum to 1.",
                lambda *given: np.exp(log_products(*given) - log_products(*given).max()),
            ),
            Mistake(
                "prior forgotten",
                "The priors are missing. Add the log of each prior to the sum for its class.",
                lambda priors, factors: softmax(log_products(np.ones_like(priors), factors)),
            ),
            Mistake(
                "left in logs",
                "Those are the logs of the posteriors. Return the posteriors themselves.",
                lambda *given: log_softmax(log_products(*given)),
            ),
        ),
    ),
    choice_exercise(
        id="why-missing",
        title="Why is it missing?",
        variable="informative_gap",
        right="a",
        why='Here a missing result suggests that the patient is healthy. Counting "not tested" as '
        "a level keeps that information.",
        wrong={
            "b": "A sample that is lost by chance tells us nothing about the patient, so it is "
            "right to leave the factor out.",
            "c": "Many results are missing, but being third has nothing to do with being ill. "
            "What matters is why a value is missing.",
            "d": "It is a pity to miss a good test. But the broken machine tells us nothing about "
            "the patient, so leaving the factor out loses nothing more.",
        },
    ),
    Exercise(
        id="lost-swab",
        title="A test that was not done",
        variable="p_flu",
        right=flu,
        mistakes=(
            Mistake(
                "missing taken as absent",
                "That treats the lost swab as a negative result. A missing result tells us "
                "nothing, so leave its factor out.",
                partial(flu, swab=(0.2, 0.9)),
            ),
            Mistake(
                "missing taken as present",
                "That treats the lost swab as a positive result. A missing result tells us "
                "nothing, so leave its factor out.",
                partial(flu, swab=(0.8, 0.1)),
            ),
            Mistake(
                "not normalised",
                "That is the product for flu. Divide it by the sum of both products.",
                lambda: 0.2 * 0.9 * 0.3,
            ),
            Mistake(
                "absent taken as missing",
                "That leaves out the cough. We know that the patient has no cough, and that "
                "finding has a likelihood.",
                partial(flu, cough=(1, 1)),
            ),
            Mistake(
                "absent taken as present",
                "The table gives the probability of having a cough, but this patient has no cough.",
                partial(flu, cough=(0.7, 0.5)),
            ),
            Mistake(
                "prior forgotten",
                "That assumes that flu and colds are equally common. Start each product with its "
                "prior.",
                partial(flu, prior=(1, 1)),
            ),
        ),
        other_classes=("cold",),
    ),
    Exercise(
        id="impossible-iris",
        title="An impossible iris",
        variable="odd_posterior",
        points=2,
        right=odd_flower,
        rtol=5e-3,  # room for three decimal places
        mistakes=(
            Mistake(
                "not smoothed",
                "That is 0/0, because every species still has a factor of zero. Use smoothing: "
                "nb.Categorical has the argument laplace.",
                partial(odd_flower, 0),
            ),
            Mistake(
                "α taken as 1",
                "That is the posterior for α = 1. The question has a different α.",
                partial(odd_flower, 1),
            ),
            Mistake(
                "not normalised",
                "Those are the products. Divide each one by their sum.",
                odd_products,
            ),
            Mistake(
                "categories taken as measurements",
                "That treats the columns as measurements, which is the default for numbers. Use "
                "nb.Categorical.",
                odd_flower_as_measurements,
            ),
        ),
    ),
]
