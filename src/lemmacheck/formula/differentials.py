"""Find the `d` of `dx` and of `\\frac{d}{dx}` among the tokens, where `d` is also the usual name of a
dimension.

An upright d is always a differential. An italic one is a differential only in `\\frac{d}{dx}`, or where it
stands before a name, an integral is waiting for its end, and there are too few upright ones to end all the
integrals.
"""

from dataclasses import dataclass, replace

from lemmacheck.formula.source import STARTS_OPERAND, Source, Token


def _is_d(token: Token) -> bool:
    return token.type == "D" or (token.type == "NAME" and token.value == "d")


def _spelling(tokens: list[Token]) -> list[str]:
    return [token.value for token in tokens]


def mark_derivatives(source: Source, tokens: list[Token], partner: dict[int, int]) -> list[Token]:
    """Replace `\\frac{d^2}{dx^2}` by one token, whose value is `x 2`."""
    marked, index = [], 0
    while index < len(tokens):
        token = tokens[index]
        if (token.type, token.value) == ("PAIR", "frac") and _is_d(tokens[index + 2]):
            middle = partner[index + 1]
            top, bottom = tokens[index + 2 : middle], tokens[middle + 2 : partner[middle + 1]]
            if value := _derivative(source, top, bottom):
                index = partner[middle + 1]
                token = replace(token, type="D_BY", value=value, end=tokens[index].end)
        elif (token.type, token.value) == ("INFIX", "frac"):
            _check_over(source, tokens, index, partner)
        marked.append(token)
        index += 1
    return marked


def _check_over(source: Source, tokens: list[Token], index: int, partner: dict[int, int]) -> None:
    """Refuse `{d \\over dx}`, which would pass for a quotient of products."""
    around = [(start, end) for start, end in partner.items() if start < index < end]
    start, end = max(around, default=(-1, len(tokens)))
    top, bottom = tokens[start + 1 : index], tokens[index + 1 : end]
    if top and _is_d(top[0]) and _derivative(source, top, bottom):
        raise source.error(top[0], r"write a derivative as \frac{d}{dx}(...), not with \over")


def _derivative(source: Source, top: list[Token], bottom: list[Token]) -> str | None:
    if len(bottom) < 2 or not _is_d(bottom[0]) or bottom[1].type != "NAME":
        return None
    power = _spelling(top[1:])
    if power == _spelling(bottom[2:]) and (
        not power or (len(power) == 4 and power[0] == "^" and power[2].isdigit())
    ):
        return f"{bottom[1].value} {power[2] if power else 1}"
    if any(token.type == "SIGN" for token in bottom) or (len(top) > 1 and top[1].type in ("SIGN", "TIMES")):
        return None
    raise source.error(
        top[0],
        r"write a derivative as \frac{d}{dx}(...) or \frac{d^2}{dx^2}(...), and a product as d \cdot x",
    )


@dataclass
class _Level:
    """The integrals inside one pair of brackets."""

    waiting: int = 0
    body: int = -1  # where the body of the last one begins
    ended: bool = False  # whether one has ended in this term


def mark_differentials(source: Source, tokens: list[Token], partner: dict[int, int]) -> list[Token]:
    """Replace the `dx` that ends an integral by one token, and move it out of `\\frac{dx}{x}`."""
    integrals = sum(token.type == "INTEGRAL" for token in tokens)
    upright = sum(token.type == "D" for token in tokens) >= integrals

    def is_differential(index: int) -> bool:
        kinds = [token.type for token in tokens[index : index + 3]]
        return (
            _is_d(tokens[index])
            and kinds[1:2] == ["NAME"]
            and "POWER" not in kinds
            and (kinds[0] == "D" or not upright)
        )

    def differential(index: int, last: int, early: bool) -> Token:
        if (early and last + 1 < len(tokens) and tokens[last + 1].type in (*STARTS_OPERAND, "TIMES")) and (
            not is_differential(last + 1)
        ):
            raise source.error(tokens[index], "write the differential after the whole integrand")
        return replace(
            tokens[index], type="DIFFERENTIAL", value=tokens[index + 1].value, end=tokens[index + 1].end
        )

    slots = [[token] for token in tokens]
    levels = [_Level()]
    for index, token in enumerate(tokens):
        level = levels[-1]
        if token.type == "OPEN":
            levels.append(_Level())
        elif token.type == "CLOSE":
            levels.pop()
        elif token.type in ("SIGN", "RELATION", "COMMA"):
            level.ended = False
        elif token.type == "INTEGRAL":
            level.waiting, level.body = level.waiting + 1, index + 1
            while level.body < len(tokens) and tokens[level.body].type in ("POWER", "SUBSCRIPT"):
                level.body = partner.get(level.body + 1, level.body + 1) + 1
        elif level.waiting and index >= level.body and is_differential(index) and slots[index]:
            one = [replace(token, type="NUMBER", value="1")] * (index == level.body)
            slots[index], slots[index + 1] = [*one, differential(index, index + 1, bool(one))], []
            level.waiting, level.ended = level.waiting - 1, True
        elif level.waiting and (token.type, token.value) == ("PAIR", "frac"):
            inside = partner[index + 1] - 2
            if is_differential(inside) and all(inner.type != "INTEGRAL" for inner in tokens[index:inside]):
                last = partner[inside + 3]
                slots[inside], slots[inside + 1] = (
                    [replace(token, type="NUMBER", value="1")] * (inside == index + 2),
                    [],
                )
                slots[last].append(differential(inside, last, early=True))
                level.waiting, level.ended = level.waiting - 1, True
        elif level.ended and is_differential(index) and slots[index]:
            raise source.error(
                token, r"there are more differentials than integrals; write \mathrm{d}x for the differential"
            )
    return [token for slot in slots for token in slot]
