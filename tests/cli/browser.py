"""What the tests ask of a headless browser."""

from __future__ import annotations

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any


class Browser(ABC):
    @abstractmethod
    def open(self, path: Path) -> None:
        """Returns once the page has loaded."""

    @abstractmethod
    def evaluate(self, expression: str) -> Any: ...

    @abstractmethod
    def point(self, x: float, y: float, press: bool = False) -> None:
        """Moves the mouse to a place in the window, and perhaps clicks."""

    @abstractmethod
    def close(self) -> None: ...

    def each(self, selector: str, expression: str = "e.textContent") -> list[Any]:
        """The expression for each element `e` that matches."""
        return list(self.evaluate(f"[...document.querySelectorAll('{selector}')].map((e) => {expression})"))

    def text(self, selector: str) -> str:
        return str(self.each(selector)[0])

    def boxes(self, selector: str) -> list[dict[str, float]]:
        return self.each(selector, "e.getBoundingClientRect().toJSON()")

    def click(self, selector: str) -> None:
        self.each(selector, "e.scrollIntoView({block: 'nearest'})")
        box = self.boxes(selector)[0]
        self.point(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, press=True)
