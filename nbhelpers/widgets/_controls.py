"""Labelled ipywidgets controls. Each has a `.value`, and shows users' text as it was typed."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from html import escape
from typing import Any

import ipywidgets
import numpy as np
import pandas as pd

from nbhelpers._page import NO_MATH

MOST_BUTTONS = 4
MOST_LETTERS = 28  # on all of one control's buttons


class Slider(ipywidgets.SelectionSlider):
    """A slider over the given values, evenly spaced or not. `value` is added if it is not one.

    It moves between positions, not floats: the browser rounds a FloatSlider's value to its step
    and sends that back, which would spoil an exact query and fight with a drag.
    """

    def __init__(
        self, label: str, values: Iterable[float], value: float, spec: str = ".4g"
    ) -> None:
        self._stops, self._spec = sorted(set(tidied(values))), spec
        super().__init__(options=self._options_with(value), value=value, **labelled(label))

    def hold(self, value: float) -> None:
        """Move to exactly this value, whether or not it is one of the slider's."""
        with self.hold_sync():
            if value not in self._options_values:
                self.options = self._options_with(value)
            self.value = value

    def nearest(self, value: float) -> float:
        return min(self._stops, key=lambda stop: abs(stop - value))

    def _options_with(self, value: float) -> list[tuple[str, float]]:
        stops = sorted({*self._stops, value})
        labels = [format(stop, self._spec) for stop in stops]
        uses = Counter(labels)  # ipywidgets finds an option by its label, so no two may share one
        return [(s if uses[s] == 1 else f"{v}", v) for s, v in zip(labels, stops, strict=True)]


def tidied(values: Iterable[float]) -> list[float]:
    """Turn np.arange's 0.30000000000000004 back into 0.3, and its 2e-16 into 0."""
    array = np.array([*values])
    if array.dtype.kind != "f":
        return array.tolist()
    array[np.abs(array) < 1e-13 * np.abs(array).max()] = 0
    return [float(f"{value:.12g}") for value in array]


def choice(label: str, options: Iterable[Any] | Mapping[str, Any], value: Any) -> Any:
    """Buttons for a few short options, otherwise a list. A dict gives each value by its text."""
    pairs = (
        list(options.items()) if isinstance(options, Mapping) else [(str(o), o) for o in options]
    )
    fits = len(pairs) <= MOST_BUTTONS and sum(len(text) for text, _ in pairs) <= MOST_LETTERS
    kind = ipywidgets.ToggleButtons if fits else ipywidgets.Dropdown
    return kind(options=pairs, value=value, **labelled(label))


def text_box(label: str, value: str) -> ipywidgets.Textarea:
    """Two lines of text, as wide as the explorer."""
    box = ipywidgets.Textarea(value, rows=2, **labelled(label))
    return box.add_class("nbh-wide")


def labelled(label: object) -> dict[str, Any]:
    text = escape(str(label)).replace("$", "&#36;")
    description = f'<span class="{NO_MATH}" title="{text}">{text}</span>'
    return {"description": description, "description_allow_html": True}


class Observable(ipywidgets.HBox):
    """A feature's control behind a tick box. `on_change` gets its value, or NaN if unobserved."""

    def __init__(
        self, control: Any, label: str, is_observed: bool, on_change: Callable[[Any], None]
    ) -> None:
        self.control, self._on_change, self._is_quiet = control, on_change, False
        self.tick = ipywidgets.Checkbox(
            is_observed, indent=False, **labelled(f"{label} is observed")
        )
        super().__init__([self.tick, control])
        self.add_class("nbh-feature")
        for part in self.children:
            part.observe(self._changed, "value")

    def show(self, value: Any) -> None:
        """Follow a value that was set elsewhere."""
        self._is_quiet = True
        self.tick.value = not pd.isna(value)
        if self.tick.value and isinstance(self.control, Slider):
            self.control.hold(float(value))
        elif self.tick.value:
            self.control.value = value
        self._is_quiet = False

    def _changed(self, change: Any) -> None:
        if self._is_quiet:
            return
        if change.owner is self.control:
            self.show(change.new)
        self._on_change(self.control.value if self.tick.value else np.nan)

    def close(self) -> None:
        for part in self.children:
            for widget in (part.layout, part.style, part):
                widget.close()
        self.layout.close()
        super().close()


class Priors:
    """One slider, for whichever class is chosen. The other classes share what it leaves."""

    def __init__(
        self, classes: list[Any], values: np.ndarray, on_change: Callable[[], None]
    ) -> None:
        self.values = self._first = values
        self._on_change, self._is_quiet = on_change, False
        last = len(classes) - 1
        self._class = choice("prior of class", {str(c): k for k, c in enumerate(classes)}, last)
        self._slider = Slider("prior", np.linspace(0, 1, 101), float(values[last]), ".3g")
        self.controls = [self._class.add_class("nbh-new-row"), self._slider]
        self._class.observe(self._show, "value")
        self._slider.observe(self._moved, "value")

    def reset(self) -> None:
        self.values = self._first
        self._show()

    def _show(self, _: Any = None) -> None:
        self._is_quiet = True
        self._slider.hold(float(self.values[self._class.value]))
        self._is_quiet = False

    def _moved(self, change: Any) -> None:
        if self._is_quiet:
            return
        is_other = np.arange(len(self.values)) != self._class.value
        # Priors that have all been squeezed to 0 go back to their first proportions.
        shares = next(
            s for s in (self.values * is_other, self._first * is_other, is_other) if s.any()
        )
        self.values = np.where(is_other, (1 - change.new) * shares / shares.sum(), change.new)
        self._on_change()
