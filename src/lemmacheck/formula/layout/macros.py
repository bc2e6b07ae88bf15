"""Scan the LaTeX macros that take arguments: fractions, fonts, accents, prose, delimiters and environments.

What is not printed (labels, colours, the note under a brace) leaves no item.
"""

import re
from dataclasses import replace

from lemmacheck.formula.layout import symbols
from lemmacheck.formula.layout.items import Gap, Item, Kind, Style, descend, has
from lemmacheck.formula.layout.scan import ABBREVIATION, SIGN, Scanner
from lemmacheck.formula.layout.symbols import KEYWORDS, SIGNS, VOCABULARY
from lemmacheck.formula.layout.syntax import is_macro
from lemmacheck.formula.names import FONTS, LETTER_NAMES, canonical, marked

_SIZE = re.compile(r"\\(?:m?(left|right|middle)|[Bb]igg?([lrm])?)")
_LAYOUTS = re.compile(
    r"(equation|align|aligned|gather|gathered|multline|multlined|split|eqnarray|displaymath|subarray)\*?"
)
_GRIDS = {
    "pmatrix": "matrix",
    "bmatrix": "matrix",
    "matrix": "matrix",
    "smallmatrix": "matrix",
    "array": "matrix",
}
_GRIDS |= {
    "psmallmatrix": "matrix",
    "bsmallmatrix": "matrix",
    "vmatrix": "det",
    "cases": "cases",
    "dcases": "cases",
}
_NAMED = re.compile(r"\s*\{([^{}]*)\}")
_STAR = re.compile(r"\*")
_OPTION = re.compile(r"\s*\[[^\]]*\]")
_COLUMNS = re.compile(r"(\s*\[[tbc]\])?\s*\{(?:[^{}]|\{[^{}]*\})*\}")
_ONE_WORD = re.compile(
    r"\s*\{(?:\\(?:rm|sc|sf|tt|normalfont)\b\s*)?([A-Za-z][A-Za-z0-9]*(?:-[A-Za-z0-9]+)*)\}"
)
_OPERATOR_WORD = re.compile(r"\s*\{((?:[A-Za-z]|\\[,;! ]|\s|(?<=[A-Za-z])[-0-9])+)\}")
_SPLIT_WORD = re.compile(r"\{[VC]\}(ar|ov|orr)\b|\{\\math[a-z]+\{[A-Z]\}[a-z]{2,}\}")
_NESTED_WORD = re.compile(r"\s*\{(?:\\text[a-z]*|\\mathrm)?\{([A-Za-z][a-z]{2,}|Pr|[Tt]r)\}\}")
_PROSE_PIECE = re.compile(r"[A-Za-z]+|[0-9]+(?:\.[0-9]+)?|\\[A-Za-z]+|\\?.", re.S)
_SIDES: dict[str, Kind] = {"l": "OPEN", "r": "CLOSE", "m": "MID"}
_NEGATED = {"=": "!=", "in": "not in"}


class MacroScanner(Scanner):
    def macro(self, macro: str) -> None:
        name = macro[1:]
        if macro in symbols.IGNORED:
            return
        if is_macro(name) and name not in ("inf", "sqrt") and macro not in (*symbols.PAIRS, *symbols.FENCES):
            self.letter(name, macro)
        elif name in symbols.OPERATOR_MACROS:
            self.emit("NAME", name, "operator")
        elif size := _SIZE.fullmatch(macro):
            self.delimiter((size[1] or size[2] or " ")[0])
        elif macro in symbols.PAIRS:
            self.emit("PAIR", symbols.PAIRS[macro], rows=(self.argument(last=False), self.argument()))
        elif macro == r"\sqrt":
            self.root()
        elif macro in symbols.MARKS or macro in symbols.UPRIGHT:
            self.font(macro)
        elif macro in symbols.SWITCHES:
            self.switch(symbols.SWITCHES[macro])
        elif macro in symbols.PROSE:
            self.prose(macro)
        elif macro in symbols.FENCES:
            self.take(_STAR)
            self.emit("GROUP", symbols.FENCES[macro], rows=(self.argument(),))
        elif macro in symbols.UNPRINTED:
            self.skip_argument()
            if macro in (r"\label", r"\tag", r"\hspace") and not self.source.lenient:
                self.gap = Gap.WIDE
        else:
            self.rare_macro(macro)

    def rare_macro(self, macro: str) -> None:
        if macro == r"\begin":
            self.environment()
        elif macro in (r"\underbrace", r"\overbrace", r"\underbracket"):
            self.emit("GROUP", "{}", rows=(self.argument(),))
            if self.take(re.compile(r"\s*[_^]")):
                self.skip_argument()
        elif macro in (r"\stackrel", r"\overset", r"\underset"):
            self.stacked(macro)
        elif macro == r"\xrightarrow":
            self.take(_OPTION)
            self.skip_argument()
            self.emit("RELATION", r"\longrightarrow")
        elif macro == r"\not":
            negated = self.row(one=True)
            if not has(negated, "RELATION"):
                raise self.refuse(r"a relation must follow \not")
            self.emit(
                "RELATION", _NEGATED.get(negated[0].value, r"\not" + self.text[negated[0].start : self.at])
            )
        elif macro == r"\ddot":
            self.decorate(
                [replace(item, value=marked(item.value, "dot")) for item in self.argument()], r"\dot"
            )
        elif macro.startswith(r"\var") and macro[4:] in LETTER_NAMES:
            self.emit("NAME", macro[4:])
        elif macro in (r"\kern", r"\mkern", r"\hskip", r"\mskip"):
            self.take(re.compile(r"\s*-?[0-9.]+\s*[a-z]{2}"))
        else:
            self.doubt(f"the macro {macro} is not known; write out what it stands for")
            self.emit("UNKNOWN", macro)

    def skip_argument(self) -> str:
        """Pass over an argument that need not be mathematics."""
        self.take(re.compile(r"\*?\s*"))
        start, depth = self.at, 0
        while match := self.take(SIGN):
            depth += (match[0] == "{") - (match[0] == "}")
            if depth <= 0 and not (match[0][1:].isalpha() and self.text.startswith("{", self.at)):
                break
        return self.text[start : self.at]

    def stacked(self, macro: str) -> None:
        """A note on a relation is dropped, but for one that changes it. On an operator it is a limit."""
        before = self.at
        note = self.skip_argument()
        row = self.argument()
        if row and all(item.kind in ("RELATION", "WORD", "COLON") for item in row):
            if re.search(r"def|\\Delta|\\triangle", note) and row[0].value == "=":
                row[0].value = ":="
            elif re.fullmatch(r"\{?(\\[a-z]+\{)?[dDpP?]\}*", note) and row[0].value in ("=", "->"):
                row[0].value = rf"\overset{{{note.strip()}}}{{{self.text[row[0].start : row[0].end]}}}"
            self.items += row
            if re.search(r"i\.?i\.?d", note) and row[0].value == "~":
                row[0].value = "iid"
            return
        after, self.at = self.at, before
        script = self.argument()
        self.at = after
        self.items += row
        self.emit("SUB" if macro == r"\underset" else "SUP", rows=(script,))

    def root(self) -> None:
        if self.take(re.compile(r"\s*\[")):
            self.emit("PAIR", "root", rows=(self.row("]"), self.argument()))
        else:
            self.emit("ROOT", "sqrt", rows=(self.argument(),))

    def font(self, macro: str) -> None:
        if macro in symbols.UPRIGHT:
            self.take(_STAR)
        if self.take(_SPLIT_WORD):  # \mathbb{V}ar
            return self.upright(re.sub(r"\\[a-z]+|[{}\s]", "", self.text[self.start : self.at]), "operator")
        if nested := self.take(_NESTED_WORD):  # \mathbf{{Var}}
            return self.upright(nested[1], "operator" if macro == r"\operatorname" else "upright")
        wordy = macro in symbols.UPRIGHT or macro in (r"\mathsf", r"\mathbf")
        match = _OPERATOR_WORD.match(self.text, self.at) if wordy else None
        word = re.sub(r"\\[,;! ]|\s|-", "", match[1]) if match else ""
        # `\mathbf{Ax}` is a product, and `\mathbf{prox}` a word.
        if (
            match
            and (
                macro in symbols.UPRIGHT or len(word) > 2 or word in ("Pr", "tr", "Tr", "op", "KL", "Id", "T")
            )
            and word
            and not (macro == r"\mathbf" and (word == "T" or not word[1:].islower()))
        ):
            if match[1].split()[0] in KEYWORDS:
                return self.prose(macro)
            self.at = match.end()
            return self.upright(word, "operator" if macro.startswith(r"\operatorname") else "upright")
        self.decorate(self.argument(), macro)

    def upright(self, word: str, style: Style) -> None:
        if word == "d" or (word in ("dx", "dy", "dt", "ds", "du", "dz") and r"\int" in self.text):
            self.emit("D", "d")
            word = word[1:]
        if word:
            self.emit("NAME", "inf" if word == "inf" else canonical(word), style)

    def switch(self, macro: str) -> None:
        """`{\\bf x}`. The brace that ends it is left for its group."""
        word = re.compile(r"\s*([A-Za-z]+)\s*(?=\})").match(self.text, self.at)
        if word and (macro in symbols.UPRIGHT or len(word[1]) > 2):
            self.at = word.end()
            return self.upright(word[1], "upright")
        if self.nesting == 1:
            return self.decorate(self.argument(), macro)
        row = self.row("}")
        self.at -= 1
        self.decorate(row, macro)

    def decorate(self, row: list[Item], macro: str) -> None:
        """A font changes every letter. An accent on anything but one letter has no meaning here."""
        mark = symbols.MARKS.get(macro)
        while row and row[0].is_a("GROUP", "{}") and not has(row[0].inside, "SIGN", "INFIX"):
            row = [*row[0].inside, *row[1:]]
        if mark in FONTS:
            for item in [*row, *descend(each for each in row if each.kind == "GROUP")]:
                if item.is_a("NUMBER", "1") and mark in ("bold", "bb"):
                    item.kind, item.value = "NAME", "one"
                if item.kind == "NAME" and not item.style and item.value != "oo":
                    item.value = marked(item.value, str(mark))
        elif mark and row and row[0].is_a("NUMBER", "0", "1") and mark == "vec":
            row[0].kind, row[0].value = ("NAME", "onebold") if row[0].value == "1" else ("NUMBER", "0")
        elif (
            mark
            and row
            and row[0].kind == "NAME"
            and all(item.kind in ("SUB", "SUP", "PRIME") for item in row[1:])
        ):
            row[0].value = marked(row[0].value, mark)
        elif mark and has(row, "NABLA") and len(row) == 1:
            row[0].value = rf"{macro}{{\nabla}}"
        elif mark:
            self.doubt("an accent is part of a name, so it stands on one letter")
            return self.emit("UNKNOWN" if has(row, "INTEGRAL", "BIG") else "SYMBOL", macro, rows=(row,))
        if row:
            row[0].start, row[0].gap, self.gap = self.start, self.gap, Gap.NONE
            row[-1].end = self.at
        self.items += row

    def prose(self, macro: str) -> None:
        """One word with no space around it is a name. Otherwise words, and mathematics between dollars."""
        word = _ONE_WORD.match(self.text, self.at)
        if word and word[1] not in (*KEYWORDS, "in") and not self.continues_prose(word[1].lower()):
            self.at = word.end()
            if macro == r"\textbf" and len(word[1]) == 1:
                return self.emit("NAME", "onebold" if word[1] == "1" else word[1] + "bold")
            return self.upright(word[1].replace("-", ""), "text")
        if not self.take(re.compile(r"\s*\{")):
            raise self.refuse(f"{macro} needs its text in braces")
        depth = 1
        while depth:
            self.start = self.at
            if abbreviation := self.take(ABBREVIATION):
                self.emit("WORD", abbreviation[1].replace(".", "").lower())
                continue
            if not (match := self.take(_PROSE_PIECE)):
                raise self.refuse("this bracket is never closed")
            depth += (match[0] == "{") - (match[0] == "}")
            self.prose_piece(match[0])

    def continues_prose(self, word: str) -> bool:
        """Whether `\\text{convex}` stands in a sentence, and is not a label or the name of an operator."""
        after_word = bool(self.items) and (self.items[-1].kind == "WORD" or self.items[-1].is_a("SIGN", "-"))
        called = self.text.startswith(("(", "_", r"\left"), self.text.index("}", self.at) + 1)
        return after_word and word.split("-")[0] in VOCABULARY and not called

    def prose_piece(self, piece: str) -> None:
        if piece in ("$", r"\("):
            self.items += self.row("$" if piece == "$" else r"\)")
        elif piece in symbols.UNPRINTED:
            self.skip_argument()
        elif piece in ("-", "–"):
            self.emit("SIGN", "-")
        elif piece == "in":
            self.emit("RELATION", "in")
        elif piece[0].isdigit():
            self.emit("NUMBER", piece)
        elif len(piece) == 1 and piece.isalpha() and piece != "a":
            self.emit("NAME", piece)
        elif piece.isalpha():
            self.emit("WORD", piece.lower())
        elif piece in (",", ";", ":", "(", ")", "[", "]", "=", "<", ">", "+", "/"):
            self.emit(*SIGNS[piece])
        elif piece.isspace() or piece in symbols.THIN_SPACES or piece in symbols.WIDE_SPACES:
            self.gap = max(self.gap, Gap.THIN)
        elif piece[1:].isalpha() and piece not in (*symbols.IGNORED, *symbols.PROSE, *symbols.SWITCHES):
            self.macro(piece)

    def delimiter(self, side: str) -> None:
        """What follows `\\left`, `\\bigr` and such. The side settles a bar; a full stop is not printed."""
        start = self.start
        self.skip_blanks()
        braced = self.take(re.compile(r"\{(?=(\\[A-Za-z]+|\\?.)\})"))
        match = self.take(SIGN)
        sign, self.start = match[0] if match else "", start
        if len(sign) > 1 and sign[0] != "\\":
            sign, self.at = sign[0], self.at - len(sign) + 1
        self.at += bool(braced)
        kind, value = {"<": SIGNS["⟨"], ">": SIGNS["⟩"]}.get(sign) or SIGNS.get(sign, ("UNKNOWN", ""))
        if kind == "STOP":
            if side == "l":
                self.emit("OPEN", ".")
        elif kind == "BAR" and side != " ":
            self.emit(_SIDES[side], value)
        elif kind in ("OPEN", "CLOSE", "BAR", "TIMES", "MID", "BINARY"):
            self.emit(kind, value)
        else:
            raise self.refuse("a bracket must follow this macro")

    def environment(self) -> None:
        named = self.take(_NAMED)
        name = named[1] if named else ""
        if not (name.rstrip("*") in _GRIDS or _LAYOUTS.fullmatch(name)):
            raise self.refuse(f"the environment `{name}` is not read")
        if name in ("array", "subarray"):
            self.take(_COLUMNS)
        row = self.row(rf"\end{{{name}}}")
        if self.items and self.items[-1].is_a("OPEN", "⦃") and self.take(re.compile(r"\s*\\right\s*\.")):
            self.items.pop()
            self.emit("GRID", "cases", rows=(row,))
        elif name.rstrip("*") in _GRIDS and not (name == "array" and has(row, "RELATION")):
            self.emit("GRID", _GRIDS[name.rstrip("*")], rows=(row,))
        else:
            self.items += row
