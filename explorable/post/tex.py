"""What MathJax reads in JupyterLab, spelt so that math-core sets it in the same way.

It covers what a maths blog uses of MathJax's base and AMS commands. math-core refuses any other
command by name. What it has no command for travels as a colour, which `mathml` then acts on.
The red of such a colour is left open, as RED.
"""

import re
from collections.abc import Callable

from matplotlib.colors import CSS4_COLORS, to_hex

TEXT = r"\\(?:text(?!color|style)\w*|mbox|hbox)\{(?:[^{}]|\{[^{}]*\})*\}"
MACROS = {
    "TeX": r"\mathrm{T}\kern-.14em{}_{\textstyle\mathrm{E}}\kern-.1em\mathrm{X}",
    "LaTeX": r"\mathrm{L}\kern-.33em{}^{\mathrm{A}}\kern-.15em\TeX",
    "smash": "{#1}",
    "colorhex": r"\color[HTML]{#1}",
    "textcolorhex": r"{\color[HTML]{#1}#2}",
    "strut": r"\mathstrut",
    "pmb": r"\boldsymbol{#1}",
    "mathnormal": "{#1}",
    "mathup": r"\mathrm{#1}",
    "framebox": r"\boxed{\text{#1}}",
    "overunderset": r"\overset{#1}{\underset{#2}{#3}}",
    "stackbin": r"\mathbin{\overset{#1}{#2}}",
    "varliminf": r"\mathop{\underline{\mathrm{lim}}}",
    "varlimsup": r"\mathop{\overline{\mathrm{lim}}}",
    **dict.fromkeys(["dotsc", "dotso"], r"\ldots"),
    **dict.fromkeys(["dotsb", "dotsm", "dotsi"], r"\cdots"),
    **{"smallsetminus": r"\setminus", "centerdot": r"\cdot", "varpropto": r"\propto"},
    **{"thicksim": r"\sim", "thickapprox": r"\approx", "shortmid": r"\mid"},
}
_GROUP = r"\s*\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}"
_END = r"(?![a-zA-Z])"  # of a command's name
_SPELLINGS = (
    (
        rf"\\DeclareMathOperator(\*?)\s*\{{?(\\[a-zA-Z]+)\}}?{_GROUP}",
        r"\\newcommand{\2}{\\operatorname\1{\3}}",
    ),
    # math-core takes no font in an operator's name.
    (rf"\\operatorname\*(?=\{{\\math){_GROUP}", r"\\mathop{\1}\\limits"),
    (rf"\\operatorname(?=\{{\\math){_GROUP}", r"\\mathop{\1}"),
    (
        r"\\(?:re)?newcommand\*?\s*(?:\{\s*(\\[a-zA-Z]+)\s*\}|(\\[a-zA-Z]+))",
        r"\\providecommand{\1\2}{}\\renewcommand{\1\2}",
    ),
    # Options that only nudge a part.
    (r"(\\begin\{(?:aligned(?:at)?|gathered|array)\})\s*\[[tbc]\]", r"\1"),
    (r"(\\smash|\\cfrac|\\framebox)(?:\s*\[[\w. ]*\])+", r"\1 "),
    (r"\\begin\{align(ed)?at\*?\}\s*\{\d+\}", r"\\begin{align\1}"),
    (r"\\end\{align(ed)?at\*?\}", r"\\end{align\1}"),
    # JupyterLab numbers only equations with a \tag.
    (r"\\(begin|end)\{flalign\*?\}", r"\\\1{align}"),
    (r"\\(begin|end)\{(equation|align|gather|multline)\}", r"\\\1{\2*}"),
    (r"\\(begin|end)\{split\}", r"\\\1{aligned}"),
    (r"\\begin\{array\}\{\}", r"\\begin{array}{c}"),
    (r"\\begin\{eqnarray\*?\}", r"\\begin{darray}{rcl}"),
    (r"\\end\{eqnarray\*?\}", r"\\end{darray}"),
    (r"\\begin\{smallmatrix\}", r"{\\scriptsize\\begin{matrix}"),
    (r"\\end\{smallmatrix\}", r"\\end{matrix}}"),
    (rf"\\(?:mbox|hbox|textnormal|textup){_END}", r"\\text"),
    (rf"\\(?:newline|cr){_END}|\\\\\[-?[\d.]+ ?[a-z]{{2}}\]", r"\\\\"),
    (r"\\\n", r"\\ "),
    (r"(\\(?:left|right|middle|[bB]igg?[lrm]?))\s*<", r"\1\\langle "),
    (r"(\\(?:left|right|middle|[bB]igg?[lrm]?))\s*>", r"\1\\rangle "),
    (r"\\ref(\{[^{}]*\})", r"{\\color[RGB]{RED,3,0}\\eqref\1}"),
    (rf"\\mathop{_GROUP}\s*\\limits{_END}", r"\\mathop{\\color[RGB]{RED,3,1}\1}"),
    (rf"\\mathop{_GROUP}\s*\\nolimits{_END}", r"\\mathop{\1}"),
)
# Percentages of the usual size.
_SIZES = {
    r"\tiny": 50,
    r"\scriptsize": 70,
    r"\footnotesize": 80,
    r"\small": 85,
    r"\normalsize": 100,
}
_SIZES |= {r"\large": 120, r"\Large": 144, r"\LARGE": 173, r"\huge": 207, r"\Huge": 249}
_ROWS = {  # commands whose argument has rows, and the environment that sets it
    r"\substack": "subarray}{c",
    r"\displaylines": "gathered",
    r"\eqalign": "aligned",
    **{f"\\{name}": name for name in ("matrix", "pmatrix", "cases")},
}
_TAGS = re.compile(r"\\(?:tag\*?|label)\{[^{}]*\}")  # which belong to the whole formula
_TOKEN = re.compile(
    rf"{TEXT}|%.*|\\(?:begin|end)\{{[\w*]+\}}|\\left(?![a-z])\s*(?:\\[a-zA-Z]+|\\?.)|\\[a-zA-Z]+|\\?(?s:.)"
)


def _respelt(pattern: str, change: str | Callable[[re.Match[str]], str], tex: str) -> str:
    r"""It steps over each \\ whole, so that the letters after one are not taken for a command."""

    def replaced(found: re.Match[str]) -> str:
        if found["other"]:
            return found[0]
        return change(found) if callable(change) else found.expand(change)

    return re.sub(rf"{pattern}|(?P<other>\\\\)", replaced, tex)


def _colour(found: re.Match[str]) -> str:
    """MathJax leaves hex codes, and names in lower case, to the browser."""
    if found[2] not in CSS4_COLORS and not re.fullmatch(r"#([\da-fA-F]{3}){1,2}", found[2]):
        return found[0]
    return f"{found[1]}hex{{{to_hex(found[2])[1:].upper()}}}"


def spelt(tex: str, is_display: bool) -> str:
    if is_display:
        tex = _respelt(rf"\\mathop{_GROUP}(?=\s*[_^])", r"\g<0>\\limits", tex)
    tex = _respelt(r"(\\color|\\textcolor)\s*\{(#?\w+)\}", _colour, tex)
    tex = _respelt(
        r"(\\tag\*?)\{\$([^$]+)\$\}", lambda f: f"{f[1]}{{tex{f[2].encode().hex()}}}", tex
    )
    for pattern, replacement in _SPELLINGS:
        tex = _respelt(pattern, replacement, tex)
    tex = _with_rows(tex)
    if r"\tag" in tex and not re.search(r"\\begin\{(equation|align|gather|multline)\*", tex):
        return f"\\begin{{equation*}}{tex}\n\\end{{equation*}}"
    return tex


def _with_rows(tex: str) -> str:
    r"""math-core drops a \\ that is in no table, so the group that holds one becomes a table."""
    groups: list[list[str]] = [[""]]  # each open group: what opened it, and its parts so far
    for token in _TOKEN.findall(tex):
        if re.match(r"\}|\\end\{|\\right$", token) and len(groups) > 1:
            command = groups[-2].pop() if groups[-1][0] == "{" and groups[-2][-1] in _ROWS else ""
            closed = _closed(groups.pop(), command)
            groups[-1].append(closed + token)
        elif re.match(r"\{|\\begin\{|\\left(?![a-z])", token):
            groups.append([token])
        elif token in _SIZES:
            groups[-1].append(rf"\color[RGB]{{RED,2,{_SIZES[token]}}}")
        else:
            groups[-1].append(_out_of_text(token) if re.fullmatch(TEXT, token) else token)
    return "".join(_closed(group, "") for group in groups)


def _closed(group: list[str], command: str) -> str:
    opening, *parts = group
    is_table = opening.startswith(r"\begin") and "equation" not in opening
    if is_table or not (command or (r"\\" in parts and len(parts) > 1)):
        return "".join(group)
    name = _ROWS.get(command, "gathered")
    rows = "".join(parts)
    table = f"\\begin{{{name}}}{_TAGS.sub('', rows)}\n\\end{{{name.partition('}')[0]}}}"
    return opening + table + "".join(_TAGS.findall(rows))


def _out_of_text(text: str) -> str:
    r"""\text{if $n$ is odd} as \text{if }n\text{ is odd}."""
    command = text.partition("{")[0]
    text = re.sub(r"\\(La)?TeX\b", r"\1TeX", text)
    return re.sub(r"(?<!\\)\$(.+?)\$", lambda maths: f"}}{{{maths[1]}}}{command}{{", text)
