"""Read formulas from plain text."""

from fractions import Fraction
from functools import cache

from lark import Lark, Tree, UnexpectedInput

from lemmacheck.errors import InputError
from lemmacheck.formula.claim import Claim, Function
from lemmacheck.formula.tree import *  # noqa: F403

GRAMMAR = r"""
?start: conj | conj ("or" conj)+ -> any
?conj: neg | neg ("and" neg)+ -> all
?neg: rel | "not" neg -> no
?rel: sum | sum (REL sum)+ -> chain | sum "in" sum -> member
?sum: term | sum "+" term -> add | sum "-" term -> sub
?term: un | term "*" un -> mul | term "/" un -> div | term power -> mul
?un: power | "-" un -> minus
?power: atom | atom ("^"|"**") un -> pow
?atom: NUM -> num | NAME -> name | CALL start ("," start)* ")" -> call | "(" start ")" | "(" start ("," start)+ ")" -> tuple | atom "!" -> fact | "|" sum "|" -> abs
REL.2: /<=|>=|==|!=|<|>|=/
CALL.2: /[A-Za-z]\w*'*\(/
NAME: /[A-Za-z]\w*/
NUM: /\d+(\.\d+)?(e-?\d+)?/
%ignore /\s+/
"""
OPS = {"add": "+", "sub": "-", "mul": "*", "div": "/", "pow": "^"}


class ParseError(InputError):
    position = 0


@cache
def _parser():
    return Lark(GRAMMAR, parser="lalr")


def _read(text, functions, smooth):
    known = {f.name: f for f in functions}

    def build(t):
        k, c = t.data, t.children
        if k == "num":
            return Num(Fraction(str(c[0])))
        if k == "name":
            n = str(c[0])
            if n in known and not known[n].params:
                return Call(n, ())
            return Const(n.lower()) if n in ("pi", "e", "E", "oo") else Var(n)
        a = [build(x) if isinstance(x, Tree) else str(x) for x in c]
        if k in OPS:
            return Binary(OPS[k], *a)
        if k == "chain":
            links = [Compare(a[i].replace("==", "="), a[i - 1], a[i + 1]) for i in range(1, len(a), 2)]
            return links[0] if len(links) == 1 else And(tuple(links))
        if k == "member":
            if a[1] in (Var("Z"), Var("R")):
                return Member(a[0], a[1].name)
            return Smooth(a[0].name, int(a[1].right.value))
        if k != "call":
            return {
                "any": lambda: Or(tuple(a)),
                "all": lambda: And(tuple(a)),
                "no": lambda: Not(a[0]),
                "minus": lambda: Neg(a[0]),
                "tuple": lambda: tuple(a),
                "fact": lambda: Call("factorial", tuple(a)),
                "abs": lambda: Call("abs", tuple(a)),
            }[k]()
        n, *a = a
        n, order = n.rstrip("'("), n.count("'")
        if n in smooth:
            return Apply(n, order, a[0])
        if n in known:
            return Call(n, tuple(a))
        n = {"ceiling": "ceil", "ln": "log"}.get(n, n.lower())
        if n in ("sum", "product", "integral"):
            return Big(n, a[0], a[1][0].name, *a[1][1:])
        if n in ("derivative", "diff"):
            v, *o = a[1] if isinstance(a[1], tuple) else a[1:]
            return Derivative(a[0], v.name, int(o[0].value) if o else 1, v)
        if n == "piecewise":
            out = a[-1][0]
            for value, condition in reversed(a[:-1]):
                out = Cases(condition, value, out)
            return out
        if n not in BUILTINS:
            raise ParseError(f"unknown function {n} in {text}")
        return Call(n, tuple(a))

    try:
        return build(_parser().parse(text))
    except UnexpectedInput as error:
        raise ParseError(f"cannot read {text} at {error.pos_in_stream}") from None


def parse_prop(text, functions=(), smooth=()):
    return _read(text, functions, smooth)


def parse_expr(text, functions=()):
    return _read(text, functions, ())


def parse_claim(text, given=(), functions=()):
    smooth = [g.split()[0] for g in given if " in C^" in g]
    return Claim(
        _read(text, functions, smooth), tuple(_read(g, functions, smooth) for g in given), tuple(functions)
    )


def parse_function(signature, body, given=(), functions=(), evaluate=None, takes=None, latex=None):
    name, _, rest = signature.partition("(")
    params = tuple(p.strip() for p in rest.rstrip(") ").split(",") if p.strip())
    return Function(
        name.strip(),
        params,
        tuple(parse_prop(g, functions) for g in given),
        None if body is None else parse_expr(body, functions),
        evaluate,
        None if takes is None else tuple(parse_expr(t, functions) for t in takes),
        latex,
    )
