"""The commands that define macros and environments, and those that steer expansion."""

from __future__ import annotations

from lemmacheck.tex.conditionals import command_name
from lemmacheck.tex.expander import Alias, Expander, Meaning, Primitive, Table
from lemmacheck.tex.macros import (
    Body,
    Macro,
    Parameter,
    compile_body,
    latex_parameters,
    read_arguments,
    substitute,
    tex_parameters,
    xparse_parameters,
)
from lemmacheck.tex.registers import number
from lemmacheck.tex.stream import braced, key_values
from lemmacheck.tex.tokens import Token, characters, is_command, spell

COMMANDS = Table()


@COMMANDS.add("def gdef edef xdef")
def _def(tex: Expander, token: Token) -> None:
    name = tex.name()
    parameters = tex.until(["{"])
    if parameters is None:
        return
    body = tex.group(token.at)
    if token.text in ("\\edef", "\\xdef"):
        body = tex.expand_fully(body)
    macro = Macro(tex_parameters(parameters), compile_body(body), tex.origin)
    tex.define(name, macro, globally=token.text in ("\\gdef", "\\xdef"))


@COMMANDS.add("global")
def _global(tex: Expander, token: Token) -> None:
    tex.globally = True


def _meaning(tex: Expander, name: str) -> Meaning | None:
    if name in ("\\undefined", "\\@undefined"):
        return None
    return tex.meanings.get(name, Alias(name))


@COMMANDS.add("let")
def _let(tex: Expander, token: Token) -> None:
    name = tex.take_visible()
    tex.flag("=")
    target = tex.take_visible()
    if name is None or target is None:
        return
    if name.text.startswith("\\c@") and target.text.startswith("\\c@"):
        tex.counters.aliases[name.text[3:]] = tex.counters.real(target.text[3:])
    else:
        tex.define(name.text, _meaning(tex, target.text))


@COMMANDS.add("futurelet")
def _future_let(tex: Expander, token: Token) -> None:
    name, first, second = tex.name(), tex.take(), tex.take()
    if first and second:
        tex.define(name, _meaning(tex, second.text))
        tex.push([first, second])


def _may_define(tex: Expander, command: str, name: str) -> bool:
    """As in LaTeX, \\newcommand leaves a macro as it is. Ours give way to the paper's."""
    old = tex.meanings.get(name)
    if command.lower().startswith("\\provide"):
        return not tex.is_defined(name)
    if command.lower().startswith("\\new"):
        return not (isinstance(old, Macro) and old.origin == "paper")
    return True


def _parameters(tex: Expander, command: str, environment: str = "") -> tuple[Parameter, ...]:
    if "Document" in command:
        return xparse_parameters(tex.argument(), environment)
    count, default = spell(tex.optional() or []), tex.optional()
    if not command.endswith("x"):
        return latex_parameters(count, default)
    parameters = list(latex_parameters(count, None))  # xargs: `[3][1=a, 3=b]`
    defaults = key_values(default or [])
    for index in range(len(parameters)):
        if (value := defaults.get(str(index + 1))) is not None:
            parameters[index] = latex_parameters("1", value)[0]
    return tuple(parameters)


@COMMANDS.add(
    "newcommand renewcommand providecommand DeclareRobustCommand newrobustcmd renewrobustcmd "
    "NewDocumentCommand RenewDocumentCommand ProvideDocumentCommand DeclareDocumentCommand "
    "NewExpandableDocumentCommand newcommandx renewcommandx providecommandx"
)
def _new_command(tex: Expander, token: Token) -> None:
    tex.flag("*")
    name = tex.name()
    parameters = _parameters(tex, token.text)
    body = compile_body(tex.argument())
    if _may_define(tex, token.text, name):
        tex.define(name, Macro(parameters, body, tex.origin))


@COMMANDS.add("newenvironment renewenvironment provideenvironment")
def _new_environment(tex: Expander, token: Token) -> None:
    tex.flag("*")
    name = tex.expanded_name()
    parameters = _parameters(tex, token.text)
    opening, closing = compile_body(tex.argument()), compile_body(tex.argument())
    if _may_define(tex, token.text, "\\" + name):
        tex.define("\\" + name, Macro(parameters, opening, tex.origin))
        tex.define("\\end" + name, Macro((), closing, tex.origin))


@COMMANDS.add("NewDocumentEnvironment RenewDocumentEnvironment DeclareDocumentEnvironment")
def _new_document_environment(tex: Expander, token: Token) -> None:
    name = tex.expanded_name()
    parameters = _parameters(tex, token.text, name)
    opening, closing = compile_body(tex.argument()), compile_body(tex.argument())

    def begin(tex: Expander, token: Token) -> None:
        arguments = read_arguments(parameters, tex, token.at)
        ending = tuple(each.text for each in substitute(closing, arguments, token.at, tex))
        tex.define("\\end" + name, Macro((), ending))
        tex.push(substitute(opening, arguments, token.at, tex))

    tex.define("\\" + name, Primitive(begin))


@COMMANDS.add("NewEnviron RenewEnviron")
def _new_environ(tex: Expander, token: Token) -> None:
    name = tex.expanded_name()
    parameters = _parameters(tex, token.text)
    body = (*compile_body(tex.argument()), *compile_body(tex.optional() or []))
    code = ("\\def", "\\BODY", "{", len(parameters), "}", *body)
    tex.define("\\" + name, Macro((*parameters, Parameter("body", (name,))), code, tex.origin))
    tex.define("\\end" + name, Macro((), ()))


@COMMANDS.add("DeclarePairedDelimiter DeclarePairedDelimiterX DeclarePairedDelimiterXPP")
def _paired_delimiter(tex: Expander, token: Token) -> None:
    name = tex.name()
    extended, affixed = "X" in token.text, token.text.endswith("PP")
    own = latex_parameters(spell(tex.optional() or []) if extended else "1", None)

    def part(present: bool = True) -> Body:
        found = compile_body(tex.argument()) if present else ()
        return tuple(each + 2 if isinstance(each, int) else each for each in found)

    before, left, right, after = part(affixed), part(), part(), part(affixed)
    inside = part() if extended else (2,)
    body = (*before, "\\left", *(left or "."), *inside, "\\right", *(right or "."), *after)
    parameters = (Parameter("flag", ("*",)), Parameter("optional", ("[", "]")), *own)
    tex.define(name, Macro(parameters, body, tex.origin))


@COMMANDS.add("g@addto@macro appto gappto")
def _append(tex: Expander, token: Token) -> None:
    name, more = tex.name(), compile_body(tex.argument())
    old = tex.meanings.get(name, Macro((), ()))
    if isinstance(old, Macro):
        tex.spend(len(old.body) // 8)
        tex.define(name, Macro(old.parameters, old.body + more, old.origin), globally=True)


@COMMANDS.add("@ignore")
def _ignore(tex: Expander, token: Token) -> None:
    """`\\@ignore{arguments}{commands}` and the next are for our own files."""
    parameters = xparse_parameters(tex.argument())
    for command in tex.argument():
        tex.define(command.text, Macro(parameters, (), "built-in"))


@COMMANDS.add("@each")
def _each(tex: Expander, token: Token) -> None:
    """`\\@each{commands}{arguments}{body}` gives all the commands one definition."""
    commands = tex.argument()
    macro = Macro(xparse_parameters(tex.argument()), compile_body(tex.argument()), "built-in")
    for command in commands:
        tex.define(command.text, macro)


@COMMANDS.add("@lock")
def _lock(tex: Expander, token: Token) -> None:
    tex.locked.update(command.text for command in tex.argument() if is_command(command.text))


@COMMANDS.add("makeatletter makeatother")
def _make_at(tex: Expander, token: Token) -> None:
    tex.at_is_letter = token.text == "\\makeatletter"


@COMMANDS.add("catcode")
def _catcode(tex: Expander, token: Token) -> None:
    character = number(tex)
    tex.flag("=")
    category = number(tex)
    if character == ord("@"):
        before = tex.at_is_letter
        tex.after_group(lambda: setattr(tex, "at_is_letter", before))
        tex.at_is_letter = category == 11


@COMMANDS.add("ExplSyntaxOn")
def _expl3(tex: Expander, token: Token) -> None:
    if tex.verbatim(r"\\ExplSyntaxOff|\Z") and tex.origin == "paper":
        tex.notice(token.at, "expl3 code is not followed, so the macros that it defines stay as their names")


@COMMANDS.add("begingroup")
def _begin_group(tex: Expander, token: Token) -> None:
    tex.open_group()


@COMMANDS.add("endgroup")
def _end_group(tex: Expander, token: Token) -> None:
    if tex.groups and not tex.groups[-1].environment:
        tex.close_group()


@COMMANDS.add("aftergroup")
def _after_group(tex: Expander, token: Token) -> None:
    later = tex.take()
    tex.after_group(lambda: tex.push([later] if later else []))


@COMMANDS.add("expandafter", expandable=True)
def _expand_after(tex: Expander, token: Token) -> None:
    first, second = tex.take(), tex.take()
    if second and not tex.expand(second):
        tex.push([second])
    tex.push([first] if first else [])


@COMMANDS.add("noexpand", expandable=True)
def _no_expand(tex: Expander, token: Token) -> None:
    if following := tex.take():
        tex.push([following._replace(frozen=True)])


@COMMANDS.add("csname", expandable=True)
def _csname(tex: Expander, token: Token) -> None:
    name = command_name(tex)
    if name not in tex.meanings and name not in tex.locked and tex.peek() == "\\relax":
        tex.define(name, Alias("\\relax"))
    tex.push([Token(name, token.at)])


@COMMANDS.add("string detokenize", expandable=True)
def _string(tex: Expander, token: Token) -> None:
    text = spell(tex.argument()) if token.text == "\\detokenize" else spell(filter(None, [tex.take()]))
    tex.push(characters(text.replace("{", "(").replace("}", ")"), token.at))


@COMMANDS.add("uppercase lowercase MakeUppercase MakeLowercase")
def _change_case(tex: Expander, token: Token) -> None:
    change = str.upper if "pper" in token.text else str.lower
    tokens = tex.argument()
    if "Make" in token.text:
        tokens = tex.expand_fully(tokens)
    tex.push([each if is_command(each.text) else each._replace(text=change(each.text)) for each in tokens])


@COMMANDS.add("begin")
def _begin(tex: Expander, token: Token) -> None:
    """Where no macro opens the environment, the one token `\\begin{name}` passes through."""
    name = tex.expanded_name()
    if name != "document":
        tex.open_group(name or " ")
        tex.define_text("\\@currenvir", name)
    own = _is_own(tex, name)
    tex.push([Token("\\" + name if own else f"\\begin{{{name}}}", token.at)])


@COMMANDS.add("end")
def _end(tex: Expander, token: Token) -> None:
    if tex.peek() != "{":
        return
    name = tex.expanded_name()
    closing = "\\end" + name if _is_own(tex, name) else f"\\end{{{name}}}"
    tokens = [Token(closing, token.at)] if closing[4:5] == "{" or closing in tex.meanings else []
    tex.push([*tokens, Token("\\@leave", token.at), *braced(characters(name, token.at), token.at)])


def _is_own(tex: Expander, name: str) -> bool:
    meaning = tex.meanings.get("\\" + name)
    return f"\\begin{{{name}}}" not in tex.locked and isinstance(meaning, Macro | Primitive)


@COMMANDS.add("@leave")
def _leave(tex: Expander, token: Token) -> None:
    name = tex.name()
    if any(group.environment == name for group in tex.groups):
        while tex.groups[-1].environment != name:
            tex.close_group()
        tex.close_group()


@COMMANDS.add("@xspace")
def _xspace(tex: Expander, token: Token) -> None:
    if tex.peek() not in (*",.'/?;:!~-)}", "\\ ", "\\footnote"):
        tex.push([Token(" ", token.at)])


@COMMANDS.add("@single")
def _single(tex: Expander, token: Token) -> None:
    """The argument of \\mathop or \\mathord, in braces only where a script needs them to reach all of it."""
    tokens = tex.argument()
    has_script = any(each.text in ("_", "^", "\\rm") for each in tokens)
    tex.push(braced(tokens, token.at) if has_script or "\\bf" in spell(tokens) else tokens)
