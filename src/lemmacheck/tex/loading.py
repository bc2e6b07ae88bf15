"""The commands that open files, classes and packages, and those that skip text unread.

A class or package is the paper's own file if it has one, and otherwise ours in `builtin/`, which holds only
what bears on numbers, statements and formulas. For those that authors copy but do not edit, ours is first.
"""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable
from functools import cache
from importlib import resources

from lemmacheck.errors import InputError
from lemmacheck.tex.conditionals import choose
from lemmacheck.tex.expander import Expander, Table
from lemmacheck.tex.files import Outside
from lemmacheck.tex.macros import Macro, Origin
from lemmacheck.tex.stream import braced
from lemmacheck.tex.tokens import LITERAL, Token, comma_list, is_command, spell

COMMANDS = Table()
_PICTURE = re.compile(r"\.(tikz|pgf|pdf_tex|pdf_t|pstex_t|eps_tex|bbl|pdf|png|aux|cfg)$")
_FAMILIES = {
    r"jmlr|(colt|alt|l4dc|midl|clear)\d*": "jmlr.cls",
    r"siam(art|online)\d*": "siamart.cls",
    r"siamltex\d*": "siamltex.cls",
    r"svjour\d*|svmult|svproc": "llncs.cls",
    r"(lipics|oasics)(-v\d+)?": "lipics.cls",
    r"report|scrbook|scrreprt|memoir|amsbook": "book.cls",
    r"IEEEconf|ieeeconf|ieeecolor": "IEEEtran.cls",
}
_NEVER_EDITED = re.compile(
    r"algorithm(ic|icx|2e|s)?|algpseudocode|natbib|hyperref|cleveref|fancyhdr|geometry|url|x?color|caption|"
    r"subcaption|subfig(ure)?|ams(math|thm|symb|fonts)|ntheorem|thmtools|thm-restate|mathtools|physics|bm|"
    r"etoolbox|ifthen|xparse|comment|lineno|enumitem|eso-pic|microtype|booktabs|breqn|IEEEtrantools|float|"
    r"listings|tcolorbox|mdframed|aliascnt|xspace|nicefrac|import|subfiles|appendix|braket|environ|todonotes"
)
_STANDARD_CLASS = re.compile(
    r"(article|report|book|ams(art|proc|book)|memoir|scr[a-z]+|IEEEtran|acmart|revtex[\d-]*)\.cls"
)


@cache
def builtin(name: str) -> str | None:
    """Our stand-in for a class or package."""
    stem, suffix = posixpath.splitext(name)
    if suffix == ".cls":
        name = next((ours for pattern, ours in _FAMILIES.items() if re.fullmatch(pattern, stem)), name)
    folder = resources.files("lemmacheck.tex").joinpath("builtin")
    return next((file.read_text("utf-8") for file in folder.iterdir() if file.name == name), None)


def _find(tex: Expander, name: str, at: int, suffixes: tuple[str, ...]) -> str | None:
    """As TeX looks: in the folders of \\import, then beside the root. A name may lead Outside."""
    here = posixpath.dirname(tex.place(at).file)
    outside = False
    for folder in dict.fromkeys([*reversed(tex.folders), "", here]):
        for suffix in suffixes:
            try:
                if found := tex.files.find(posixpath.join(folder, name + suffix)):
                    return found
            except Outside:
                outside = outside or folder in tex.folders
    if outside:
        raise Outside
    return None


def _skipped_outside(tex: Expander, name: str, at: int) -> None:
    tex.notice(
        at,
        f"{name} lies outside the folder or archive given, and is not read. If it belongs to the paper, "
        "give a folder that holds both as SOURCE, and name the root file with --main",
    )


def _text(tex: Expander, name: str, at: int) -> str | None:
    try:
        return tex.files.read(name)
    except InputError as error:
        tex.notice(at, f"{name} is not read: {str(error).partition(': ')[2]}")
        return None


def _file_name(tex: Expander) -> str:
    if tex.peek() == "{":
        return tex.expanded_name().replace('"', "")
    name = ""
    while (token := tex.take(leave_file=False)) is not None:
        if tex.expand(token) or (token.text == " " and (not name or name.count('"') % 2)):
            name += " " if token.text == " " and name else ""
        elif token.text in (" ", "}") or is_command(token.text):
            tex.push([token])
            break
        else:
            name += token.text
    return name.replace('"', "")


def _input(tex: Expander, name: str, at: int, on_close: Callable[[], None] | None = None) -> bool:
    if _PICTURE.search(name) or name in ("glyphtounicode", "epsf", "xy", "amssym", "amssym.def"):
        return False
    try:
        found = _find(tex, name, at, (".tex", ""))
    except Outside:
        _skipped_outside(tex, name, at)
        return False
    if found is None:
        if tex.origin == "paper":
            tex.notice(at, f"{name} is not among the files, so what it holds is not read")
    elif any(part.startswith(".") for part in found.split("/")):
        tex.notice(at, f"{name} is a hidden file, and is not read")
    elif any(frame.name == found for frame in tex.frames):
        tex.notice(at, f"{found} inputs itself, and is read once")
    elif (text := _text(tex, found, at)) is not None:
        tex.open(found, text, on_close)
        return True
    return False


@COMMANDS.add("input include @input @@input")
def _input_file(tex: Expander, token: Token) -> None:
    _input(tex, _file_name(tex), token.at)


@COMMANDS.add("import subimport inputfrom subinputfrom includefrom subincludefrom subfile subfileinclude")
def _import(tex: Expander, token: Token) -> None:
    tex.flag("*")
    if "subfile" in token.text:
        folder, name = posixpath.split(tex.expanded_name())
    else:
        folder, name = tex.expanded_name(), tex.expanded_name()
    base = tex.folders[-1] if token.text.startswith("\\sub") else tex.folders[0]
    before = tex.folders
    tex.folders = [*before, posixpath.join(base, folder)]

    def leave() -> None:
        tex.folders = before

    if not _input(tex, name, token.at, leave):
        leave()


@COMMANDS.add("IfFileExists")
def _if_exists(tex: Expander, token: Token) -> None:
    name = tex.expanded_name()
    try:
        exists = bool(_find(tex, name, token.at, (".tex", "")))
    except Outside:
        _skipped_outside(tex, name, token.at)
        exists = False
    choose(tex, exists or name.endswith(".sty"))


@COMMANDS.add("endinput")
def _end_input(tex: Expander, token: Token) -> None:
    if tex.frames:
        tex.frames[-1].lexer.stop_after_line()


def open_style(tex: Expander, name: str, text: str, origin: Origin, options: str = "") -> None:
    """Whatever a style file leaves open ends with it."""
    before = tex.origin, tex.at_is_letter, tex.options, tex.declared
    depth = len(tex.groups)

    def leave() -> None:
        while len(tex.groups) > depth:
            tex.close_group()
        tex.origin, tex.at_is_letter, tex.options, tex.declared = before

    tex.open(name, text, leave, own=origin != "built-in")
    tex.origin, tex.at_is_letter, tex.options, tex.declared = origin, True, comma_list(options), {}


@COMMANDS.add("usepackage RequirePackage RequirePackageWithOptions")
def _use_package(tex: Expander, token: Token) -> None:
    options = spell(tex.expand_fully(tex.optional() or []))
    first, *others = comma_list(tex.expanded_name()) or [""]
    tex.optional()
    if others:
        tex.run(f"\\usepackage[{options}]{{{','.join(others)}}}", token.at)
    _load(tex, f"{first}.sty", options, token.at)


@COMMANDS.add("documentclass documentstyle LoadClass LoadClassWithOptions")
def _use_class(tex: Expander, token: Token) -> None:
    options = spell(tex.expand_fully(tex.optional() or []))
    name = tex.expanded_name()
    tex.optional()
    if "Load" not in token.text:
        if tex.in_document:  # of a subfile or a standalone picture
            tex.verbatim(r"(?=\\begin\s*\{document\})")
            return
        tex.in_preamble = True
        if name == "subfiles":
            tex.define_text("\\@subfile", "")
            _input(tex, options, token.at)
            return
    tex.class_options += comma_list(options)
    _load(tex, f"{name}.cls", ",".join(tex.class_options), token.at)


def _load(tex: Expander, name: str, options: str, at: int) -> None:
    short = posixpath.basename(name)
    if short in tex.loaded:
        return
    tex.loaded.add(short)
    found = None
    is_standard = _NEVER_EDITED.fullmatch(short.removesuffix(".sty")) or _STANDARD_CLASS.fullmatch(short)
    if tex.reads_styles and not is_standard:
        try:
            found = _find(tex, name, at, ("",))
        except Outside:
            _skipped_outside(tex, name, at)
    if found and (text := _text(tex, found, at)) is not None:
        open_style(tex, found, text, "style", options)
    elif (text := builtin(short)) is not None:
        open_style(tex, short, text, "built-in", options)


@COMMANDS.add("@ifpackageloaded @ifclassloaded IfPackageLoadedTF")
def _if_loaded(tex: Expander, token: Token) -> None:
    choose(tex, tex.expanded_name() + (".cls" if "class" in token.text else ".sty") in tex.loaded)


@COMMANDS.add("@ifoption")
def _if_option(tex: Expander, token: Token) -> None:
    choose(tex, tex.name() in [*tex.options, *tex.class_options])


@COMMANDS.add("DeclareOption")
def _declare_option(tex: Expander, token: Token) -> None:
    name = "*" if tex.flag("*") else tex.expanded_name()
    tex.declared[name] = tex.argument()


@COMMANDS.add("ProcessOptions ExecuteOptions")
def _process_options(tex: Expander, token: Token) -> None:
    tex.flag("*")
    chosen = comma_list(tex.name()) if "Execute" in token.text else [*tex.class_options, *tex.options]
    for name, code in reversed(tex.declared.items()):
        if name in chosen:
            tex.push(code)
            tex.run(f"\\def\\CurrentOption{{{name}}}", token.at)


@COMMANDS.add("AtBeginDocument AtEndPreamble AfterEndPreamble AtEndOfClass AtEndOfPackage")
def _later(tex: Expander, token: Token) -> None:
    code = tex.argument()
    if "Of" in token.text and tex.frames:
        tex.frames[-1].last_words += code
    elif tex.origin == "paper":
        tex.hooks += code
    else:
        tex.hooks += [Token("\\@instyle", token.at), *braced(code, token.at)]


@COMMANDS.add("@instyle")
def _in_style(tex: Expander, token: Token) -> None:
    """Code that a style file left for later runs as a file of its own, so it cannot swallow the paper."""
    code = tex.argument()
    open_style(tex, tex.place(token.at).file, "", "style")
    tex.push(code)


@COMMANDS.add("@skipenvironment")
def _skip_environment(tex: Expander, token: Token) -> None:
    """Up to the end of the innermost environment, which is how the packages verbatim and comment do it."""
    group = next((group for group in reversed(tex.groups) if group.environment), None)
    if group is None or (group.at != tex.at and tex.peek() == "{"):  # some package's `\\comment{...}`
        tex.argument()
        return
    name = group.environment
    while tex.pending and tex.pending[-1].text in (" ", "\\relax"):
        tex.pending.pop()
    if tex.verbatim(rf"(?=\\end\s*\{{{re.escape(name)}\}})") is None:
        tex.environment_body(name)


@COMMANDS.add(
    "excludecomment excludeversion lstnewenvironment DefineVerbatimEnvironment newtcblisting @skipped"
)
def _exclude(tex: Expander, token: Token) -> None:
    for name in comma_list(tex.expanded_name()):
        tex.define(f"\\{name}", Macro((), ("\\@skipenvironment",), "built-in"))
        tex.define(f"\\end{name}", Macro((), (), "built-in"))
    if token.text not in ("\\excludecomment", "\\excludeversion", "\\@skipped"):
        tex.optional()
        tex.optional()
        for _ in range(1 if "tcb" in token.text else 2):
            tex.argument()


@COMMANDS.add("verb Verb lstinline mintinline url nolinkurl path @verbatimargument")
def _verbatim(tex: Expander, token: Token) -> None:
    """Inline code is printed as it stands: a `$` or `%` in it means nothing."""
    options = r"(?:\[[^\]]*\])?" if "inline" in token.text else ""
    language = r"\{\w*\}" if token.text == "\\mintinline" else ""
    opener = tex.raw(rf"\*?{options}{language} *\S")[-1:]
    closer = "}" if opener == "{" else opener
    text = tex.verbatim(re.escape(closer), one_line=True) if closer else None
    if not opener:
        braces = tex.peek() == "{"
        text = spell(tex.argument() if braces else tex.until([spell(tex.argument())]) or [])
    if token.text != "\\@verbatimargument":
        tex.push([Token(LITERAL + (text or ""), token.at)])
