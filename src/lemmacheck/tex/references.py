"""Labels, and how references to them print. As in LaTeX, a second pass knows the labels that come later."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from lemmacheck.tex.expander import Expander
from lemmacheck.tex.outline import Reference
from lemmacheck.tex.tokens import comma_list, commands, spell

REFERENCES = commands("ref @eqref @cref @labelcref @crefrange @namecref @cite")


class Target(NamedTuple):
    number: str
    name: str  # "Lemma", "Equation", "Section"


@dataclass
class Known:
    """What one pass leaves for the next, as in LaTeX's .aux file."""

    targets: dict[str, Target] = field(default_factory=dict)
    used: set[str] = field(default_factory=set)


class Labels:
    def __init__(self, earlier: Known) -> None:
        self.earlier = earlier
        self.now = Known()

    def reference(self, tex: Expander, command: str) -> Reference:
        tex.flag("*")
        if command == "\\@cite":
            return Reference((), f"[{', '.join(comma_list(spell(tex.argument())))}]")
        argument = tex.expanded_name()
        labels = comma_list(argument) if "cref" in command.lower() else [argument]
        if command.endswith("range"):
            labels.append(tex.expanded_name())
        self.now.used.update(labels)
        targets = [self.earlier.targets.get(label, Target("??", "")) for label in labels]
        return Reference(tuple(labels), _printed(command, targets) if targets else "??")


def _printed(command: str, targets: list[Target]) -> str:
    if command == "\\ref":
        return targets[0].number
    if command == "\\@eqref":
        return f"({targets[0].number})"
    if command.startswith("\\@name"):
        return targets[0].name
    numbers = [f"({each.number})" if each.name == "Equation" else each.number for each in targets]
    names = [each.name for each in targets]
    prefix = ""
    if command != "\\@labelcref" and len(targets) > 1 and len(set(names)) == 1:
        prefix = _plural(names[0]) + " "
    elif command != "\\@labelcref":
        numbers = [f"{name} {number}".strip() for name, number in zip(names, numbers, strict=True)]
    last = " to " if command.endswith("range") else " and "
    return (prefix + last.join(filter(None, [", ".join(numbers[:-1]), numbers[-1]]))).strip()


def _plural(name: str) -> str:
    if name.endswith("y"):
        return name[:-1] + "ies"
    return {"": "", "Appendix": "Appendices", "Hypothesis": "Hypotheses"}.get(name, name + "s")
