"""Cut the text of a formula into tokens.

Plain text and LaTeX give the same kinds of token. They differ in two ways: in LaTeX each letter is a name of
its own, and a macro or a script takes one character unless braces say otherwise. The scanner puts those
braces in, so that `\\frac12` and `\\frac{1}{2}` reach the grammar alike.
"""

import re
import unicodedata
from collections.abc import Collection
from fractions import Fraction

from lemmacheck.formula import symbols
from lemmacheck.formula.names import FUNCTION_NAMES, GREEK_LETTERS, LETTER_NAMES, SPELLINGS, canonical
from lemmacheck.formula.source import MAX_DIGITS, MAX_LENGTH, MAX_NESTING, TOO_NESTED, Gap, Source, Token
from lemmacheck.formula.symbols import REFUSED, SIGNS

_LONG_SIGNS = [sign for sign in (*SIGNS, *REFUSED) if len(sign) > 1 and not re.search(r"[\\A-Za-z]", sign)]
_SIGN = re.compile(
    "|".join([r"\\[A-Za-z]+", r"\\.", *map(re.escape, sorted(_LONG_SIGNS, key=len, reverse=True)), "."]), re.S
)
_BLANK = re.compile(r"(?:[^\S\x0b\x0c\x1c-\x1f]|[\u200b\u2061\u2062\ufeff])+")
_NUMBER = re.compile(
    r"(?:[0-9]+(?:(?:\\,|\{,\})[0-9]{3}(?![0-9]))*(?:\.[0-9]+)?|\.[0-9]+)([eE][-+−]?[0-9]+)?"
)
_WORD = re.compile("[A-Za-z][A-Za-z0-9]*")
_LETTERS = re.compile("[A-Za-z]+")
_KEYWORD = re.compile(
    r"(?:(?P<FOR>(?:for(?:\s+(?:all|every|any|each))?|given|where|whenever|when|if)"
    r"(?:\s+(?:(?P<integer>integers?)|real\s+numbers?|reals?))?)"
    r"|(?P<IN>(?:not\s+)?in)|(?P<AND>and)|(?P<OR>or)|(?P<NOT>not)|(?P<OTHERWISE>otherwise|else|True))(?![A-Za-z0-9_])"
)
_BRACED = re.compile(r"\*?\s*\{([^{}]*)\}")
_SIZE = re.compile(r"\\(?:(left|right)|[Bb]igg?([lr])?)")
_ENVIRONMENTS = re.compile(r"(equation|align|aligned|gather|multline|split|eqnarray|displaymath)\*?")
_SUBSCRIPT = re.compile(r"\s*_\s*(?:\{((?:[^{}]|\{[^{}]*\})*)\}|(\\[A-Za-z]+(?:\{[^{}]*\})?|\w))")
_PLAIN_SUBSCRIPT = re.compile(r"_()(\w*[^\W_])")
_SET = re.compile(
    r"\s*(?:\\(?:mathbb|mathbf|Bbb)\s*(?:\{\s*([ZRN])\s*\}|([ZRN]))|\\?([ZRNℤℝℕ]|Integers|Reals)(?![A-Za-z]))"
    r"(?:[_^]?(?P<brace>\{)?\s*(?:(?P<positive>(?<!\s)[+⁺₊]|\+(?=\s*\})|(?<=[_{])>\s*0)|(?P<star>(?<!\s)\*)"
    r"|(?<=[_{])(?:>=|≥|\\geq?(?:slant)?)\s*(?P<least>[0-9])|(?P<zero>(?<!\s)[0₀]))(?(brace)\s*\}))?"
)
_SMOOTH = re.compile(
    r"\s*(?:C|\\mathcal\s*\{C\})(?:\^\s*([0-9]{1,2})|\^\{\s*([0-9]{1,2})\s*\}|([⁰¹²³⁴⁵⁶⁷⁸⁹]))(?![0-9])"
    r"(?:\((?:R|ℝ|\\R|\\mathbb\s*\{R\})\))?"
)
_SHORT_PROSE = frozenset(["all", "any", "are", "is", "odd", "the", "let"])


def source_of(text: str) -> Source:
    """The text, as LaTeX if it has a backslash or a dollar, or `^{` or `_{` and nothing plain."""
    if not isinstance(text, str):
        raise Source(repr(text)).error(0, f"a formula must be text, not {type(text).__name__}")
    if len(text) > MAX_LENGTH:
        raise Source(text).error(
            MAX_LENGTH, f"the formula is longer than the limit of {MAX_LENGTH} characters"
        )
    if "\\" in text or "$" in text:
        return Source(text, latex=True)
    if not re.search(r"[_^]\{", text) or re.search(r"\*|%|[A-Za-z][0-9]|[0-9]e-[0-9]|\^-|[_^]\w\w", text):
        return Source(text)
    words = [word for word in _LETTERS.findall(text) if not _KEYWORD.match(word)]
    return Source(text, latex=not any(map(_is_spelled_out, words)))


def _is_spelled_out(letters: str) -> bool:
    """Whether a run of letters is more likely a word than a product such as `xy` or `abcd`."""
    known = (FUNCTION_NAMES, LETTER_NAMES, SPELLINGS, REFUSED, _SHORT_PROSE, ("oo",))
    return any(letters in words for words in known) or (len(letters) > 3 and list(letters) != sorted(letters))


def scan(source: Source, subscripted: Collection[str] = ()) -> list[Token]:
    """The tokens. A subscript is part of a name, except on the names in `subscripted`, where it holds
    arguments.
    """
    scanner = _Scanner(source, subscripted)
    while scanner.skip_blanks():
        scanner.step()
    return scanner.tokens


class _Scanner:
    def __init__(self, source: Source, subscripted: Collection[str]) -> None:
        self.source, self.text, self.subscripted = source, source.text, subscripted
        self.tokens: list[Token] = []
        self.at = self.start = self.nesting = 0
        self.gap = Gap.NONE

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.text, self.at):
            self.at = match.end()
        return match

    def emit(self, kind: str, value: str = "", word: bool = False) -> None:
        self.tokens.append(Token(kind, value, self.start, self.at, self.gap, word))
        self.gap = Gap.NONE

    def refuse(self, reason: str) -> Exception:
        return self.source.error(self.start, reason)

    def skip_blanks(self) -> bool:
        """Move to the next token, if there is one."""
        if blank := self.take(_BLANK):
            apart = not self.source.latex and re.search(r"[\n\t]|\s\s", blank[0])
            self.gap = max(self.gap, Gap.LINE if apart else Gap.SPACE)
        self.start = self.at
        return self.at < len(self.text)

    def step(self) -> None:
        char = self.text[self.at]
        if char.isascii() and char.isalpha():
            self.word()
        elif number := self.take(_NUMBER):
            self.number(number)
        else:
            sign = self.take(_SIGN)
            assert sign
            self.sign(sign[0])

    def number(self, match: re.Match[str]) -> None:
        text, exponent = re.sub(r"\\,|\{,\}", "", match[0]).replace("−", "-"), match[1] or ""
        if exponent and self.source.latex:
            raise self.refuse(
                r"in LaTeX this e could be Euler's number; write 2 \cdot 10^{-3}, or 2e - 3 with spaces"
            )
        if re.fullmatch(r"[2-9]e(\+[1-9]|-1)", text):
            raise self.refuse(f"this e could be Euler's number; write {text[0]}*{text[1:]}, or a decimal")
        if re.match("0[0-9]", text):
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
        inside_word = self.at > 0 and self.text[self.at - 1].isascii() and self.text[self.at - 1].isalpha()
        keyword = None if inside_word else _KEYWORD.match(self.text, self.at)
        # In LaTeX, the `in` of `e^{in}` is a product.
        if keyword and not (self.source.latex and keyword[0] == "in" and self.gap == Gap.NONE):
            self.at = keyword.end()
            return self.keyword(keyword)
        match = (_LETTERS if self.source.latex else _WORD).match(self.text, self.at)
        assert match
        word = match[0]
        if word in REFUSED and not inside_word:
            raise self.refuse(f"`{word}` {REFUSED[word]}")
        if self.source.latex and not inside_word and _is_spelled_out(word):
            spelling = f"\\{word}" if self.is_macro(word) else f"\\mathrm{{{word}}}"
            raise self.refuse(
                f"in LaTeX `{word}` is a product of letters; write {spelling}, or put spaces between them"
            )
        if self.source.latex or (len(word) == 2 and word[0] == "d" and "∫" in self.text):
            word = word[0]
        self.at += len(word)
        self.name(word, word=not self.source.latex)

    @staticmethod
    def is_macro(word: str) -> bool:
        if word in LETTER_NAMES or word in SPELLINGS:
            return word not in ("lamda", "infinity", "Infinity")
        return word in FUNCTION_NAMES and word.islower()

    def keyword(self, match: re.Match[str]) -> None:
        if match["IN"]:
            self.membership(" ".join(match[0].split()))
        else:
            self.emit(str(match.lastgroup), "Z" if match["integer"] else "")

    def name(self, stem: str, word: bool = False) -> None:
        """A name, with its subscript."""
        stem = canonical(stem)
        as_latex = self.source.latex or self.text.startswith("_{", self.at)
        if stem in ("log", "ln") or (as_latex and stem in (*self.subscripted, "max", "min")):
            return self.emit("NAME", stem, word)
        self.emit("NAME", canonical("_".join([stem, *self.subscript(as_latex)])), word)

    def subscript(self, as_latex: bool) -> list[str]:
        start = self.at
        if small := self.small_characters(symbols.SUBSCRIPTS):
            return [small]
        match = self.take(_SUBSCRIPT if as_latex else _PLAIN_SUBSCRIPT)
        if not match:
            return []
        if match[2] and as_latex:
            self.check_one_digit()
        text = re.sub(
            r"\\(?:math[a-z]{2}|text[a-z]*|operatorname|rm)\b|\\[,!]|[{}\s]", "", match[1] or match[2] or ""
        )
        text = "".join(GREEK_LETTERS.get(char, char) for char in text)
        text = re.sub(r"\\([A-Za-z]+)", lambda macro: macro[self.is_macro(macro[1])], text)
        if not re.fullmatch("[A-Za-z0-9]+([,_][A-Za-z0-9]+)*", text):
            raise self.source.error(
                start, "a subscript is part of a name, so it holds only letters, digits and commas"
            )
        return re.split("[,_]", text)

    def small_characters(self, table: dict[str, str]) -> str:
        """The run of raised or lowered characters that stands here, in ordinary ones."""
        start = self.at
        while self.text[self.at : self.at + 1] in table:
            self.at += 1
        return "".join(table[char] for char in self.text[start : self.at])

    def check_one_digit(self) -> None:
        if re.match(r"[0-9]\.?[0-9]", self.text[self.at - 1 : self.at + 2]):
            raise self.source.error(
                self.at - 1, "without braces LaTeX takes only the first digit; put the number in braces"
            )

    def membership(self, relation: str) -> None:
        """`in`, and the named set after it. A set is given as its letter and its lower bound: `Z >= 1`."""
        self.emit("IN", relation)
        self.skip_blanks()
        if smooth := self.take(_SMOOTH):
            self.emit("SMOOTH", smooth[1] or smooth[2] or symbols.SUPERSCRIPTS[smooth[3]])
        elif match := self.take(_SET):
            letter = unicodedata.normalize("NFKC", match[1] or match[2] or match[3])[0].replace("I", "Z")
            bound = " >= 0" if letter == "N" else ""
            if match["positive"] or (match["star"] and letter == "N"):
                bound = " > 0" if letter == "R" else " >= 1"
            elif match["least"]:
                bound = f" >= {match['least']}"
            elif match["star"] or (match["zero"] and letter != "N"):
                raise self.refuse("this set has no fixed meaning; write Z or R, and an inequality")
            self.emit("SET", letter.replace("N", "Z") + bound)

    def sign(self, sign: str) -> None:
        latex = self.source.latex
        if sign == "!=" and self.gap == Gap.NONE and self.is_factorial():
            sign, self.at = "!", self.at - 1
        if sign in symbols.THIN_SPACES and latex:
            self.gap = Gap.WIDE if self.gap >= Gap.THIN else Gap.THIN
        elif sign in symbols.WIDE_SPACES:
            self.gap = Gap.WIDE
        elif sign in REFUSED:
            raise self.refuse(f"`{sign}` {REFUSED[sign]}")
        elif sign == "%" and latex:
            raise self.refuse("`%` begins a comment in LaTeX; remove the comment")
        elif sign == "&&" and latex:  # the column of side conditions in `align`
            self.emit("AMPERSAND")
        elif sign in SIGNS:
            self.fixed(*SIGNS[sign])
        elif sign.startswith("\\"):
            self.macro(sign)
        else:
            self.character(sign)

    def is_factorial(self) -> bool:
        """Whether a `!=` with no space before it is a factorial and an equals sign."""
        if re.match(r"\s*0(?![.0-9])", self.text[self.at :]):  # no factorial is 0
            return False
        if self.source.latex or self.text.startswith("=", self.at):
            return True
        raise self.refuse("`!=` has two readings here; write `a != b` or `a! = b`, with the spaces")

    def fixed(self, kind: str, value: str) -> None:
        if kind == "IN":
            return self.membership(value)
        if not (kind in ("POWER", "SUBSCRIPT") and self.source.latex):
            return self.emit(kind, value)
        if primes := self.take(re.compile(r"\\prime|\{(\s*\\prime)+\s*\}")):
            for _ in range(primes[0].count("prime")):
                self.emit("PRIME")
            return
        self.emit(kind, value)
        if not self.text.startswith("(", self.at):
            self.argument()

    def character(self, char: str) -> None:
        italic = "MATHEMATICAL ITALIC" in unicodedata.name(char, "") or char == "\N{PLANCK CONSTANT}"
        letter = unicodedata.normalize("NFKC", char) if italic else char
        if letter in GREEK_LETTERS or (letter.isascii() and letter.isalpha()):
            self.name(GREEK_LETTERS.get(letter, letter))
        elif char in symbols.SUPERSCRIPTS:
            self.at -= 1
            exponent = self.small_characters(symbols.SUPERSCRIPTS)
            self.emit("POWER", "^")
            self.braced(re.findall("[0-9]+|.", exponent))
        elif char in symbols.SUBSCRIPTS:
            self.at -= 1
            base = self.small_characters(symbols.SUBSCRIPTS)
            self.emit("SUBSCRIPT")
            self.braced(re.findall("[0-9]+|.", base))
        elif char in symbols.FRACTIONS:
            self.emit("PAIR", "frac")
            for digit in symbols.FRACTIONS[char]:
                self.braced([digit])
        elif char in "\a\b\f\v":
            raise self.refuse(
                "a control character stands here; a backslash was probably read as an escape, so double it"
            )
        else:
            raise self.refuse(f"the character {char!r} is not read")

    def braced(self, pieces: list[str]) -> None:
        for piece in ("{", *pieces, "}"):
            if len(piece) > MAX_DIGITS:
                raise self.refuse(f"this number has more than the limit of {MAX_DIGITS} digits")
            self.emit(*SIGNS.get(piece, ("NUMBER" if piece.isdigit() else "NAME", piece)))

    def macro(self, macro: str) -> None:
        if macro in symbols.IGNORED:
            return
        if size := _SIZE.fullmatch(macro):
            self.delimiter((size[1] or size[2] or " ")[0])
        elif macro in symbols.PAIRS:
            self.emit("PAIR", symbols.PAIRS[macro])
            self.argument(last=False)
            self.argument()
        elif macro == r"\sqrt":
            self.root()
        elif macro in symbols.ACCENT_MACROS:
            letter = self.take(re.compile(r"\s*(\{\s*)?(?:\\([A-Za-z]+)|([A-Za-z]))(?(1)\s*\})"))
            if not letter or not (letter[3] or canonical(letter[2]) in LETTER_NAMES):
                raise self.refuse("an accent is part of a name, so it stands on one letter")
            self.name(canonical(letter[2] or letter[3]) + symbols.ACCENT_MACROS[macro])
        elif macro in (r"\mathrm", r"\rm") and self.take(re.compile(r"\s*d(?![A-Za-z]{2})")):
            self.emit("D", "d")
        elif macro in (r"\abs", r"\floor", r"\ceil"):
            self.emit("CALL", macro[1:])
            self.argument()
        elif self.is_macro(macro[1:]):
            self.name(macro[1:])
        else:
            self.macro_of_text(macro)

    def macro_of_text(self, macro: str) -> None:
        """A macro whose argument is not mathematics."""
        known = (*symbols.UPRIGHT, *symbols.PROSE, r"\begin", r"\end", r"\label", r"\tag", r"\hspace")
        if macro not in known:
            raise self.refuse(f"the macro {macro} is not known; write out what it stands for")
        if not (argument := self.take(_BRACED)):
            raise self.refuse(f"{macro} needs plain text in braces")
        text = argument[1].strip()
        if macro in (r"\begin", r"\end"):
            if text in ("cases", "dcases"):
                self.emit("CASES" if macro == r"\begin" else "END_CASES")
            elif not _ENVIRONMENTS.fullmatch(text):
                raise self.refuse(f"the environment `{text}` is not read")
        elif macro in (r"\label", r"\tag", r"\hspace") or not text.strip(".,"):
            self.gap = Gap.WIDE
        elif keyword := _KEYWORD.fullmatch(text.strip(" .,")):
            self.keyword(keyword)
        elif text == "d":
            self.emit("D", "d")
        elif (
            _WORD.fullmatch(text)
            and text not in REFUSED
            and (macro in symbols.UPRIGHT or text == argument[1])
        ):
            self.name(text, word=macro in symbols.PROSE)
        else:
            raise self.refuse("prose is not read; write the condition as a formula")

    def delimiter(self, side: str) -> None:
        """What follows `\\left`, `\\bigr` and such. The side, `l` or `r`, settles a bar or a full stop."""
        start = self.start
        self.skip_blanks()
        match = self.take(_SIGN)
        sign, self.start = match[0] if match else "", start
        kind, value = SIGNS.get(sign, ("", ""))
        if side != " " and kind in ("BAR", "STOP"):
            self.emit("OPEN" if side == "l" else "CLOSE", value or ".")
        elif kind in ("OPEN", "CLOSE", "BAR", "TIMES"):
            self.emit(kind, value)
        else:
            raise self.refuse(
                f"`{sign}` {REFUSED[sign]}" if sign in REFUSED else "a bracket must follow this macro"
            )

    def root(self) -> None:
        indexed = self.text[self.at :].lstrip().startswith("[")
        self.emit(*(("PAIR", "root") if indexed else ("CALL", "sqrt")))
        if indexed:
            self.group()
        self.argument()

    def argument(self, last: bool = True) -> None:
        """The argument of a macro or a script: a group in braces, or one character or macro."""
        char = self.text[self.at] if self.skip_blanks() else ""
        if char == "{":
            return self.group()
        if not char or not (char.isalnum() or char in "\\∞"):
            raise self.refuse("LaTeX takes a single character here; put the whole argument in braces")
        self.emit("OPEN", "{")
        if char.isascii() and char.isalnum():
            self.at += 1
            if last:
                self.check_one_digit()
            self.emit("NUMBER" if char.isdigit() else "NAME", char)
        elif (macro := _SIGN.match(self.text, self.at)) and canonical(macro[0][1:]) in LETTER_NAMES:
            self.at = macro.end()
            self.emit("NAME", canonical(macro[0][1:]))
        else:
            self.nested_step()
        self.emit("CLOSE", "}")

    def group(self) -> None:
        """Everything up to the bracket that closes the one that stands here."""
        depth = 0
        while self.skip_blanks():
            count = len(self.tokens)
            self.nested_step()
            depth += sum((token.type == "OPEN") - (token.type == "CLOSE") for token in self.tokens[count:])
            if depth <= 0:
                return

    def nested_step(self) -> None:
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            raise self.refuse(TOO_NESTED)
        self.step()
        self.nesting -= 1


def _in_range(value: Fraction) -> bool:
    return not value or Fraction(1, 10**MAX_DIGITS) <= value <= 10**MAX_DIGITS
