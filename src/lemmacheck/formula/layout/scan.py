"""Cut the text of a formula into items.

Plain text and LaTeX give the same kinds of item. They differ in two ways: in LaTeX each letter is a name of
its own, and a macro or a script takes one character unless braces say otherwise. `macros.py` reads the macros
that have arguments; `brackets.py` then matches the brackets.
"""

import re
import unicodedata
from fractions import Fraction

from lemmacheck.formula.layout import symbols
from lemmacheck.formula.layout.items import Gap, Item, Kind, Row, Style
from lemmacheck.formula.layout.symbols import KEYWORDS, REFUSED, RELATION_WORDS, SIGNS, VOCABULARY
from lemmacheck.formula.layout.syntax import LETTERS, SHAPES, STRING, WORD, is_macro, is_spelled_out
from lemmacheck.formula.names import FUNCTION_NAMES, GREEK_LETTERS, canonical, is_word
from lemmacheck.formula.source import MAX_DIGITS, MAX_NESTING, TOO_NESTED, ParseError, Source

_LONG_SIGNS = [sign for sign in (*SIGNS, *REFUSED) if len(sign) > 1 and not re.search(r"[\\A-Za-z]", sign)]
SIGN = re.compile(
    "|".join([r"\\[A-Za-z]+", r"\\.", *map(re.escape, sorted(_LONG_SIGNS, key=len, reverse=True)), "."]), re.S
)
_BLANK = re.compile(r"(?:[^\S\x0b\x0c\x1c-\x1f]|[\u200b\u2061\u2062\ufeff])+")
_NUMBER = re.compile(
    r"(?:[0-9]+(?:(?:\\,|\{,\})[0-9]{3}(?![0-9]))*(?:\.[0-9]+)?|\.[0-9]+)([eE][-+−]?[0-9]+)?"
)
_PLAIN_SUBSCRIPT = re.compile(r"\w*[^\W_]")
_FACTOR = re.compile(r"\s*([A-Za-z0-9(]|\\(?!q?quad|text|end|right|label|tag|[bB]igg?r|no|qed|fora)[A-Za-z])")
_TWO_DOTS = re.compile(r"(?<=[\w ])\.\.(?= ?\w)")
_LOOSE_DOTS = re.compile(r"\.( ?\.)+")
_SENTENCE = re.compile(
    r"(?<![\\\w])(is|are|be|ha(s|ve)|for|there|i\.?i\.?d|as(?= \w)|almost|convex|concave|"
    r"independent|symmetric|definite|increasing|decreasing|smooth|lipschitz|m..imi[sz]es|invertible|random)(?!\w)",
    re.I,
)
ABBREVIATION = re.compile(r"(i\.i\.d|a\.s|s\.t|r\.v|p\.s\.d|w\.p)(\.|\b)", re.I)


class Scanner:
    """`shapes` names the Greek letters whose two shapes are two names."""

    def __init__(self, source: Source, shapes: frozenset[str]) -> None:
        self.source, self.text = source, source.text
        self.second_shapes = {spelling for name in shapes for spelling in SHAPES[name][2:]}
        self.sentence = bool(_SENTENCE.search(self.text)) and not source.lenient
        self.items: list[Item] = []
        self.at = self.start = self.nesting = 0
        self.gap = Gap.NONE

    def macro(self, macro: str) -> None:
        raise NotImplementedError

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.text, self.at):
            self.at = match.end()
        return match

    def emit(self, kind: Kind, value: str = "", style: Style = "", rows: tuple[Row, ...] = ()) -> None:
        self.items.append(Item(kind, value, self.start, self.at, self.gap, style, rows))
        self.gap = Gap.NONE

    def refuse(self, reason: str) -> ParseError:
        return self.source.error(self.start, reason)

    def doubt(self, reason: str) -> None:
        """Refuse a claim. A paper is read as TeX sets it."""
        if not self.source.lenient:
            raise self.refuse(reason)

    def skip_blanks(self) -> bool:
        """Move to the next item, if there is one."""
        if blank := self.take(_BLANK):
            apart = not self.source.latex and re.search(r"[\n\t]|\s\s", blank[0])
            self.gap = max(self.gap, Gap.LINE if apart else Gap.SPACE)
        self.start = self.at
        return self.at < len(self.text)

    def row(self, until: str = "", one: bool = False) -> list[Item]:
        """The items up to and past a closing text, or to the end; or else just one."""
        outer, start, gap = self.items, self.start, self.gap
        self.items, self.gap = [], Gap.NONE
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            raise self.refuse(TOO_NESTED)
        while self.skip_blanks() and not (until and self.text.startswith(until, self.at)):
            self.step()
            if one and self.items:
                break
        if until and not self.text.startswith(until, self.at):
            raise self.source.error(start, "this bracket is never closed")
        self.at += len(until)
        self.nesting -= 1
        row, self.items, self.start, self.gap = self.items, outer, start, gap
        return row

    def argument(self, last: bool = True) -> list[Item]:
        """The argument of a macro or a script: a group in braces, or one character or macro."""
        self.take(_BLANK)
        char, at = self.text[self.at : self.at + 1], self.at
        if char == "{":
            self.at += 1
            return self.row("}")
        if char.isascii() and char.isalnum():
            self.at += 1
            if last and not self.source.lenient and re.match(r"[0-9]\.?[0-9]", self.text[at : at + 3]):
                raise self.source.error(
                    at, "without braces LaTeX takes only the first digit; put the number in braces"
                )
            return [Item("NUMBER" if char.isdigit() else "NAME", char, at, self.at)]
        if char and char in "*+-|=<>":
            self.at += 1
            if char == "-" and not self.source.lenient:
                raise self.source.error(
                    at, "LaTeX takes a single character here; put the whole argument in braces"
                )
            return [Item(*SIGNS[char], at, self.at)]
        if not char or not (char.isalnum() or char in "\\∞⊤'"):
            raise self.source.error(
                at, "LaTeX takes a single character here; put the whole argument in braces"
            )
        return self.row(one=True)

    def step(self) -> None:
        char = self.text[self.at]
        if char.isascii() and char.isalpha():
            self.word()
        elif self.take(_TWO_DOTS):
            for kind, value in (SIGNS[","], SIGNS["..."], SIGNS[","]):
                self.emit(kind, value)
        elif self.take(_LOOSE_DOTS):
            self.emit("DOTS", r"\dots")
        elif char == "." and self.is_times():
            self.at += 1
            self.emit("TIMES", r"\cdot")
        elif not self.text.startswith("..", max(self.at - 1, 0)) and (number := self.take(_NUMBER)):
            self.number(number)
        elif not self.source.latex and (string := self.take(STRING)):
            self.emit("STRING", string[1])
        else:
            sign = self.take(SIGN)
            assert sign
            self.sign(sign[0])

    def is_times(self) -> bool:
        """Some papers multiply with a full stop."""
        operand = bool(self.items) and self.items[-1].kind in (
            "NUMBER",
            "NAME",
            "PAIR",
            "ROOT",
            "CLOSE",
            "SUB",
            "SUP",
            "GROUP",
        )
        return self.source.lenient and operand and bool(_FACTOR.match(self.text, self.at + 1))

    def number(self, match: re.Match[str]) -> None:
        text, exponent = re.sub(r"\\,|\{,\}", "", match[0]).replace("−", "-"), match[1] or ""
        if exponent and self.source.latex:
            self.doubt(
                r"in LaTeX this e could be Euler's number; write 2 \cdot 10^{-3}, or 2e - 3 with spaces"
            )
            self.at -= len(exponent)
            text, exponent = text[: -len(exponent)], ""
        if re.fullmatch(r"[2-9]e(\+[1-9]|-1)", text):
            raise self.refuse(f"this e could be Euler's number; write {text[0]}*{text[1:]}, or a decimal")
        if re.match("0[0-9]", text) and not self.nesting > 1:
            raise self.refuse(
                "a number cannot begin with 0; write 1000 without a comma, and 0.05 with a point"
            )
        if len(text) - len(exponent) - ("." in text) > MAX_DIGITS:
            raise self.refuse(f"this number has more than the limit of {MAX_DIGITS} digits")
        if len(exponent) > 6 or (exponent and not _in_range(Fraction(text))):
            raise self.refuse(
                f"a number must lie between 1e-{MAX_DIGITS} and 1e{MAX_DIGITS}; write a power of 10 with ^"
            )
        self.emit("NUMBER", text)

    def word(self) -> None:
        latex = self.source.latex
        inside_word = self.at > 0 and self.text[self.at - 1].isascii() and self.text[self.at - 1].isalpha()
        match = (LETTERS if latex else WORD).match(self.text, self.at)
        assert match
        word = match[0]
        if not inside_word and self.prose_word(word, match.end()):
            return
        if word in ("grad", "nabla") and not latex and re.match(r" +[A-Za-z]", self.text[match.end() :]):
            self.at = match.end()
            return self.emit("NABLA", r"\nabla")
        if word in REFUSED and not inside_word and not self.text.startswith("_", match.end()):
            self.doubt(f"`{word}` {REFUSED[word]}")
        if latex and not inside_word and is_spelled_out(word) and not self.is_indices(word):
            spelling = f"\\{word}" if is_macro(word) else f"\\mathrm{{{word}}}"
            if self.nesting == 1 or is_macro(word):
                self.doubt(
                    f"in LaTeX `{word}` is a product of letters; write {spelling}, or put spaces between them"
                )
            if re.search("[aeiouy]", word[1:], re.I) or word in FUNCTION_NAMES or word == "exp":
                self.at += len(word)
                return self.emit("NAME", "inf" if word == "inf" else canonical(word), "upright")
        if latex or (len(word) == 2 and word[0] == "d" and "∫" in self.text):
            word = word[0]
        self.at += len(word)
        if word == "inf" and self.text.startswith(("_", "("), self.at):
            return self.emit("NAME", word, "plain")
        self.emit("NAME", canonical(word), "" if latex else "plain")

    def is_indices(self, word: str) -> bool:
        return set(word) <= set("ijklmnpqrst") and self.text[: self.at].endswith("_{") and word != "min"

    def prose_word(self, word: str, end: int) -> bool:
        """Emit a word of prose that stands outside `\\text`, if this is one."""
        if abbreviation := self.take(ABBREVIATION):
            self.emit("WORD", abbreviation[1].replace(".", "").lower())
            return True
        touching = self.gap == Gap.NONE and self.at > 0 and self.text[self.at - 1] not in "([-"
        # In LaTeX, the `in` of `e^{in}` and the `be` of `2be^x` are products.
        if self.text.startswith(("_", "^"), end) or (self.source.latex and len(word) < 4 and touching):
            return False
        if self.source.lenient and len(word) < 3:
            return False
        called = self.text.startswith("(", end)
        if word in RELATION_WORDS and not (word != "in" and called):
            self.at = end
            self.emit("RELATION", word)
        elif word in KEYWORDS or (self.sentence and word.lower() in VOCABULARY and not called):
            self.at = end
            self.emit("WORD", word if word == "True" else word.lower())
        else:
            return False
        return True

    def sign(self, sign: str) -> None:
        latex = self.source.latex
        if sign == "!=" and (self.source.lenient or (self.gap == Gap.NONE and self.is_factorial())):
            sign, self.at = "!", self.at - 1
        if sign in symbols.THIN_SPACES and latex:
            self.gap = (
                Gap.WIDE if self.gap >= Gap.THIN and not self.source.lenient else max(self.gap, Gap.THIN)
            )
        elif sign in symbols.WIDE_SPACES:
            self.gap = Gap.WIDE
        elif sign in REFUSED and not self.source.lenient:
            raise self.refuse(f"`{sign}` {REFUSED[sign]}")
        elif sign == "%" and latex:
            self.doubt("`%` begins a comment in LaTeX; remove the comment")
            self.take(re.compile(".*"))
        elif sign == "&&" and latex:  # the column of side conditions in `align`
            self.emit("AMPERSAND", "&")
        elif sign == "{":
            self.emit("GROUP", "{}", rows=(self.row("}"),))
        elif sign == "}":
            raise self.refuse("this bracket closes nothing")
        elif sign in ("^", "**", "_"):
            self.script(sign)
        elif sign in SIGNS:
            self.emit(*SIGNS[sign])
        elif sign.startswith("\\"):
            self.macro(sign)
        elif len(sign) > 1:
            self.emit("UNKNOWN", sign)
        else:
            self.character(sign)

    def is_factorial(self) -> bool:
        """Whether a `!=` with no space before it is a factorial and an equals sign."""
        if re.match(r"\s*0(?![.0-9])", self.text[self.at :]):  # no factorial is 0
            return False
        if self.source.latex or self.text.startswith("=", self.at):
            return True
        raise self.refuse("`!=` has two readings here; write `a != b` or `a! = b`, with the spaces")

    def script(self, sign: str) -> None:
        """A script. One with no row takes what follows it once the brackets are matched."""
        kind, value = SIGNS[sign]
        following = self.text[self.at : self.at + 1]
        if following == "(":
            return self.emit(kind, value)
        if self.source.latex or following == "{":
            return self.emit(kind, value, rows=(self.argument(),))
        at = self.at
        if kind == "SUB" and (match := self.take(_PLAIN_SUBSCRIPT)):
            row: list[Item] = []
            for part in "".join(GREEK_LETTERS.get(char, char) for char in match[0]).split("_"):
                if not re.fullmatch(f"[A-Za-z0-9]{{1,{MAX_DIGITS}}}", part):
                    raise self.refuse("a subscript holds letters and digits; put anything else in braces")
                pieces = re.findall("[0-9]+|[A-Za-z]+", part)
                if len(pieces[-1]) <= 3 and is_word(pieces[-1]) and set(pieces[-1]) <= set("ijklmnst"):
                    pieces[-1:] = [pieces[-1]] if pieces[-1] == "min" else pieces[-1]
                row += [
                    Item("NUMBER" if piece.isdigit() else "NAME", canonical(piece), at, self.at)
                    for piece in pieces
                ]
                row.append(Item("COMMA", ",", self.at, self.at))
            return self.emit(kind, value, "plain", (row[:-1],))
        if self.take(re.compile(r"\*|\+(?![\w(.])|(?<=_)\+")):
            return self.emit(kind, value, rows=([Item(*SIGNS[following], at, self.at)],))
        self.emit(kind, value)

    def letter(self, name: str, spelling: str) -> None:
        self.emit("NAME", canonical(name) + "var" * (spelling in self.second_shapes))

    def character(self, char: str) -> None:
        described = unicodedata.name(char, "")
        italic = "MATHEMATICAL ITALIC" in described or char == "\N{PLANCK CONSTANT}"
        letter = unicodedata.normalize("NFKC", char) if italic else char
        if letter in GREEK_LETTERS or (letter.isascii() and letter.isalpha()):
            self.letter(GREEK_LETTERS.get(letter, letter), char)
        elif char in symbols.SUPERSCRIPTS:
            self.emit("SUP", "^", rows=(self.small_characters(symbols.SUPERSCRIPTS),))
        elif char in symbols.SUBSCRIPTS:
            self.emit("SUB", rows=(self.small_characters(symbols.SUBSCRIPTS),))
        elif char in symbols.FRACTIONS:
            rows = tuple([Item("NUMBER", digit, self.start, self.at)] for digit in symbols.FRACTIONS[char])
            self.emit("PAIR", "frac", rows=rows)
        elif char in "\a\b\f\v":
            raise self.refuse(
                "a control character stands here; a backslash was probably read as an escape, so double it"
            )
        else:
            raise self.refuse(f"the character {char!r} is not read")

    def small_characters(self, table: dict[str, str]) -> list[Item]:
        """The run of raised or lowered characters that stands here, as ordinary items."""
        while self.text[self.at : self.at + 1] in table:
            self.at += 1
        text = "".join(table[char] for char in self.text[self.start : self.at])
        if len(text) > MAX_DIGITS:
            raise self.refuse(f"this number has more than the limit of {MAX_DIGITS} digits")
        row = []
        for piece in re.findall("[0-9]+|.", text):
            kind: Kind = "NUMBER" if piece.isdigit() else "NAME"
            kind, value = SIGNS.get(piece, (kind, piece))
            row.append(Item(kind, value, self.start, self.at))
        return row


def _in_range(value: Fraction) -> bool:
    return not value or Fraction(1, 10**MAX_DIGITS) <= value <= 10**MAX_DIGITS
