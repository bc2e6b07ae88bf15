"""Declaring theorem-like environments. Every package's way ends in `\\@statement{kind}{number}{title}`."""

from __future__ import annotations

from lemmacheck.tex.expander import Expander, Primitive, Table
from lemmacheck.tex.macros import Macro, Parameter, compile_body
from lemmacheck.tex.registers import alias_counter, new_counter
from lemmacheck.tex.stream import braced, key_values
from lemmacheck.tex.tokens import Token, characters, comma_list, spell, tokenize

COMMANDS = Table()
_OPTIONAL = Parameter("optional", ("[", "]"), ())
_USUAL = {
    "Theorem": "theorem thm theo",
    "Lemma": "lemma lem lemm",
    "Proposition": "proposition prop",
    "Corollary": "corollary cor coro",
    "Definition": "definition defn defi dfn",
    "Remark": "remark rem rmk",
    "Assumption": "assumption",
    "Claim": "claim",
    "Conjecture": "conjecture",
    "Example": "example",
    "Fact": "fact",
    "Observation": "observation",
}
USUAL_KINDS = {name: kind for kind, names in _USUAL.items() for name in names.split()}


def declare(tex: Expander, name: str, kind: list[Token], counter: str, boxed: str | None = None) -> None:
    """A `boxed` theorem of tcolorbox takes its title and its label, after this prefix, as arguments."""
    step = f"\\refstepcounter{{{counter}}}" if counter else ""
    number = f"\\csname the{counter}\\endcsname" if counter else ""
    parameters = (_OPTIONAL,) if boxed is None else (_OPTIONAL, Parameter(), Parameter())
    rest = "{#1}" if boxed is None else f"{{#2}}\\label{{{boxed}:#3}}"
    body = [*tokenize(f"{step}\\@statement", 0), *braced(kind, 0), *tokenize(f"{{{number}}}{rest}", 0)]
    tex.define(f"\\{name}", Macro(parameters, compile_body(body), "built-in"), globally=True)
    tex.define_text(f"\\end{name}", "\\@endstatement", globally=True)


def _counter(tex: Expander, name: str, shared: str, parent: str) -> str:
    if shared:
        if shared not in tex.counters:
            new_counter(tex, shared)
        alias_counter(tex, name, shared)
    else:
        tex.counters.forget(name)
        new_counter(tex, name, parent, dotted=True)
        if parent == "section" and tex.is_defined("\\@theoremsection") and "amsthm.sty" not in tex.loaded:
            tex.define_text(f"\\the{name}", f"\\@theoremsection.\\arabic{{{name}}}", globally=True)
    return name


@COMMANDS.add(
    "newtheorem renewtheorem spnewtheorem newmdtheoremenv mdtheorem newshadedtheorem newframedtheorem"
)
def _new_theorem(tex: Expander, token: Token) -> None:
    starred = tex.flag("*")
    if "md" in token.text:
        tex.optional()
    name, shared = tex.expanded_name(), spell(tex.expand_fully(tex.optional() or []))
    kind, parent = tex.argument(), spell(tex.expand_fully(tex.optional() or []))
    if token.text == "\\spnewtheorem":
        tex.argument()
        tex.argument()
    if name in tex.theorems and tex.is_defined(f"\\{name}") and "renew" not in token.text:
        return  # as LaTeX does, after its complaint
    declare(tex, name, kind, "" if starred else _counter(tex, name, shared, parent))
    if tex.origin != "built-in":
        tex.theorems.add(name)
    if not starred and not tex.is_defined(f"\\{name}*"):  # as ntheorem and mdframed do
        declare(tex, f"{name}*", kind, "")


def _option(options: dict[str, list[Token]], keys: str) -> list[Token]:
    return next((options[key] for key in comma_list(keys) if key in options), [])


@COMMANDS.add("declaretheorem")
def _declare_theorem(tex: Expander, token: Token) -> None:
    options = key_values(tex.optional() or [])
    names = comma_list(tex.expanded_name())
    options |= key_values(tex.optional() or [])
    shared = spell(_option(options, "sibling, numberlike, sharenumber"))
    parent = spell(_option(options, "parent, numberwithin, within"))
    for name in names:
        kind = _option(options, "name, title, heading") or characters(name.capitalize(), token.at)
        numbered = spell(options.get("numbered", [])) != "no"
        declare(tex, name, kind, _counter(tex, name, shared, parent) if numbered else "")


@COMMANDS.add("newtcbtheorem NewTcbTheorem")
def _boxed_theorem(tex: Expander, token: Token) -> None:
    options = key_values(tex.optional() or [])
    name, kind, _, prefix = tex.expanded_name(), tex.argument(), tex.argument(), tex.name()
    shared = spell(_option(options, "use counter from, use counter, use counter*"))
    declare(tex, name, kind, _counter(tex, name, shared, spell(_option(options, "number within"))), prefix)
    tex.run(f"\\newenvironment{{{name}*}}[2][]{{\\@statement{{{spell(kind)}}}{{}}{{#2}}}}{{}}", token.at)


def guess(tex: Expander, name: str, at: int) -> bool:
    """Open an environment that has a theorem's usual name, and that a missing class must have declared."""
    kind = USUAL_KINDS.get(name.lower().removesuffix("*"))
    if kind is None:
        return False
    counter = "" if name.endswith("*") else _counter(tex, name, "theorem", "")
    if counter and not tex.is_defined("\\@guessed"):
        tex.define_text("\\@guessed", "", globally=True)
        tex.notice(
            at, f"no file declares the environment {name}: compare the statements' numbers with the PDF"
        )
    declare(tex, name, characters(kind, at), counter)
    tex.push([Token(f"\\{name}", at)])
    return True


@COMMANDS.add("restatable restatable*")
def _restatable(tex: Expander, token: Token) -> None:
    """thm-restate: the starred use is a copy. It repeats the original's numbers, and steps no counter."""
    title, name, command = tex.optional(), tex.expanded_name(), tex.expanded_name()
    title = title or tex.optional()
    body = tex.environment_body(token.text[1:])
    heading = [Token("[", token.at), *braced(title, token.at), Token("]", token.at)] if title else []
    opening = tokenize(f"\\def\\@restatable{{{command}}}\\begin{{{name}}}", token.at)
    whole = [*opening, *heading, Token("\\relax", token.at), *body, *tokenize(f"\\end{{{name}}}", tex.at)]
    values = dict(tex.counters.values)
    looks = {look: tex.meanings.get(look) for look in ("\\thechapter", "\\thesection", "\\theequation")}

    def state(tex: Expander, copy: bool, tokens: list[Token]) -> None:
        tex.open_group()
        if copy:
            now, tex.counters.values = tex.counters.values, dict(values)
            tex.after_group(lambda: setattr(tex.counters, "values", now))
            tex.define_text("\\@restating", "")
            for look, meaning in looks.items():
                tex.define(look, meaning)
        tex.push([*tokens, Token("\\endgroup", tex.at)])

    def again(tex: Expander, use: Token) -> None:
        state(tex, tex.flag("*"), [each._replace(at=use.at) for each in whole])

    tex.define(f"\\{command}", Primitive(again), globally=True)
    state(tex, token.text.endswith("*"), whole)
