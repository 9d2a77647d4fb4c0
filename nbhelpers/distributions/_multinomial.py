"""Word counts: how often each word occurs."""

import numpy as np
from scipy import sparse

from nbhelpers.distributions._base import Estimate
from nbhelpers.distributions._checks import as_counts
from nbhelpers.distributions._counts import WordCounts


class Multinomial(WordCounts):
    """P(document | class) = the product of P(word | class) ^ count, over the words.

    P(word | class) = (its count + α) / (all words + α × vocabulary), where α is `laplace`.
    The number of ways to order the words is left out: it is the same for every class.
    """

    def estimate(self, x: sparse.csr_array) -> Estimate:
        counts = x.sum(axis=0)
        total = counts.sum() + self.laplace * len(counts)
        if total == 0:
            raise ValueError("one class has no words at all. Smooth with laplace=1.")
        return {"probability": (counts + self.laplace) / total}

    def log_likelihood(self, x: sparse.csr_array, probability: np.ndarray) -> np.ndarray:
        return x @ np.log(probability)

    def _encode(self, values: sparse.csr_array) -> sparse.csr_array:
        return as_counts(values)[0]  # a missing count is no factor, just as a count of 0 is none

    def _word_terms(self, counts: np.ndarray, probability: np.ndarray) -> np.ndarray:
        return np.where(counts > 0, counts * np.log(probability), np.nan)

    def _word_formula(self, count: float, probability: float) -> str:
        return f"{probability:.4g}^{count:g}"
