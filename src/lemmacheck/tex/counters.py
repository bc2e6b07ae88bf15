"""LaTeX's counters: stepping one sets those within it to zero, and theirs in turn."""

from __future__ import annotations

_ROMAN = [
    *zip([1000, 900, 500, 400, 100, 90, 50], ["m", "cm", "d", "cd", "c", "xc", "l"], strict=True),
    *zip([40, 10, 9, 5, 4, 1], ["xl", "x", "ix", "v", "iv", "i"], strict=True),
]


class Counters:
    def __init__(self) -> None:
        self.values: dict[str, int] = {}
        self.within: dict[str, list[str]] = {}
        self.aliases: dict[str, str] = {}

    def real(self, name: str) -> str:
        return self.aliases.get(name, name)

    def __contains__(self, name: str) -> bool:
        return self.real(name) in self.values

    def __getitem__(self, name: str) -> int:
        return self.values.get(self.real(name), 0)

    def __setitem__(self, name: str, value: int) -> None:
        self.values[self.real(name)] = value

    def reset_with(self, name: str, parent: str) -> None:
        self.within.setdefault(self.real(parent), []).append(self.real(name))

    def stop_resetting(self, name: str, parent: str) -> None:
        children = self.within.get(self.real(parent), [])
        children[:] = [child for child in children if child != self.real(name)]

    def forget(self, name: str) -> None:
        self.aliases.pop(name, None)
        for parent in self.within if name in self.values else ():
            self.stop_resetting(name, parent)

    def step(self, name: str) -> None:
        self[name] += 1
        seen = {self.real(name)}
        waiting = [self.real(name)]
        while waiting:
            for child in self.within.get(waiting.pop(), []):
                if child not in seen:
                    seen.add(child)
                    waiting.append(child)
                    self[child] = 0


def styled(value: int, style: str) -> str:
    """A value as \\arabic, \\alph, \\Alph, \\roman or \\Roman prints it."""
    text = str(value)
    if style.lower() == "alph":
        text = chr(ord("a") + value - 1) if 1 <= value <= 26 else ""
    elif style.lower() == "roman":
        text = ""
        rest = min(max(value, 0), 9999)
        for size, letters in _ROMAN:
            times, rest = divmod(rest, size)
            text += letters * times
    return text.upper() if style[0].isupper() else text
