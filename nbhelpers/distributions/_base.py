"""The interface that every likelihood has."""

from typing import Any, ClassVar

import numpy as np
from sklearn.base import BaseEstimator

from nbhelpers.distributions._checks import as_numbers

Estimate = dict[str, Any]

FLOOR = 0.01  # of the whole column's standard deviation


class Distribution(BaseEstimator):
    """How a feature is spread within a class. Subclass it to plug in your own.

    class Exponential(nb.Distribution):
        def estimate(self, x):
            return {"rate": 1 / x.mean()}

        def log_likelihood(self, x, rate):
            return np.where(x >= 0, np.log(rate) - rate * x, -np.inf)

    `x` is an array of floats with the missing values already taken out. Set `discrete = True`
    if the likelihood is a probability of whole numbers, not a density. Set `whole_matrix = True`
    to get all your columns at once, as a SciPy CSR array with NaN in any missing cell.
    """

    discrete: ClassVar[bool] = False
    whole_matrix: ClassVar[bool] = False

    def estimate(self, x: Any) -> Estimate:
        """The parameters, by name, that describe one class's training values."""
        raise NotImplementedError(f"{type(self).__name__} needs a method estimate(self, x).")

    def log_likelihood(self, x: Any, *args: Any, **parameters: Any) -> np.ndarray:
        """log P(x | class) for each row of x, given what `estimate` returned for that class."""
        raise NotImplementedError(f"{type(self).__name__} needs a method log_likelihood(self, x).")

    def prepare(self, x: Any) -> None:
        """Optional: learn what the classes share from all their values, before `estimate`."""

    def _check_settings(self) -> None:
        """Refuse bad constructor arguments. scikit-learn wants that done in fitting."""

    def _survey(self, values: Any) -> None:
        """Learn what `_encode` needs from the raw training column."""

    def _encode(self, values: Any) -> Any:
        """The raw column as the floats that the formula takes; NaN skips the factor."""
        return as_numbers(values)

    def _table_row(self, **parameters: Any) -> Estimate:
        """One class's row of `tables_`."""
        return parameters

    def _formula(self, x: float, *args: Any, **parameters: Any) -> str:
        """The likelihood of one value, written with the numbers put in."""
        numbers = "".join(
            f", {name}={value:.4g}"
            for name, value in parameters.items()
            if isinstance(value, int | float | np.number)
        )
        return f"{type(self).__name__}({x:.10g}{numbers})"


class Measurement(Distribution):
    """A density whose width comes from the data, with a floor for a class that has no spread."""

    def prepare(self, x: np.ndarray) -> None:
        if not 1e-150 < np.ptp(x) < 1e150:
            raise ValueError("its range is outside 1e-150 to 1e150. Change its units.")
        self._floor = FLOOR * x.std()

    def _needs_spread(self) -> bool:
        return True
