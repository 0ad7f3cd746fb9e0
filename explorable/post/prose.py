"""Markdown as HTML. As in JupyterLab, maths is taken out first and put back after."""

import re
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.footnote.index import footnote_tail
from mdit_py_plugins.tasklists import tasklists_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from explorable.post.document import MARK, Document, parsed
from explorable.post.maths import TEX

_CODE = (  # in which nothing is read: a fenced block, a code span or a comment
    r"^[ >]*(?P<fence>```+(?=[^`\n]*$)|~~~+).*?(?:^[ >]*(?P=fence)|\Z)"
    r"|(?<![\\`])(?P<ticks>`+)(?!`)(?:(?!\n\s*\n).)+?(?<!`)(?P=ticks)(?!`)|<!--.*?-->|^<!--.*"
)
_EXPRESSION = re.compile(rf"(?<![\\`])`\{{python\}} +(?P<code>[^`]+)`|{_CODE}", re.M | re.S)
_MATHS = re.compile(rf"{_CODE}|(?P<tex>{TEX.format(slash=re.escape(2 * chr(92)))})", re.M | re.S)
_HELD = re.compile(r"EXPLORABLE(\d+)HELD")
_BETWEEN = "\0"  # Markdown never holds this character


def expressions(source: str) -> list[str]:
    """The code of each `{python} expression`."""
    return [found["code"] for found in _EXPRESSION.finditer(source) if found["code"]]


def without_code(source: str) -> str:
    return re.sub(_CODE, "", source, flags=re.M | re.S)


def highlighted(code: str, language: str, _: str = "") -> str:
    try:
        return highlight(code, get_lexer_by_name(language), HtmlFormatter(nowrap=True))
    except ClassNotFound:
        return escape(code)


def _after_www(linkify: Any, text: str, start: int) -> int:
    return linkify.test_schema_at(f"//{text[start:]}", "//", 2)


def _with_http(linkify: Any, link: Any) -> None:
    link.url = f"http://{link.url}"


class Prose:
    """Each text is read by itself, as cells are, except that they share their footnotes."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._parser = MarkdownIt("gfm-like", {"highlight": highlighted})
        self._parser.use(footnote_plugin, inline=False, move_to_end=False).use(tasklists_plugin)
        linkify: Any = self._parser.linkify
        linkify.set({"fuzzy_link": False})  # or helpers.py would be a link
        linkify.add("www.", {"validate": _after_www, "normalize": _with_http})
        self._parser.validateLink = lambda url: not url.startswith("javascript:")  # type: ignore[method-assign]
        self._footnotes: dict = {"refs": {}, "list": {}}
        self._held: list[str] = []
        self._states: list[StateCore] = []

    def add(self, number: int, source: str, answers: Sequence[str] = ()) -> int:
        """Returns its place among the results of `render`."""
        values = iter(answers)

        def evaluated(found: re.Match[str]) -> str:
            if not (found["code"] and answers):
                return found[0]
            return self._hold(next(values).replace("$", r"\$"))

        def protected(found: re.Match[str]) -> str:
            if found["tex"]:
                return self._hold(_HELD.sub(in_formula, found[0]))
            # Markdown would print a comment that has an empty line in it, or that has no end.
            return "" if re.match(r"(?s)<!--(.*\n\s*\n|(?!.*-->))", found[0]) else found[0]

        def in_formula(held: re.Match[str]) -> str:
            return re.sub(r"(?<!\\)([%#])", r"\\\1", self._held[int(held[1])])

        source = _MATHS.sub(protected, _EXPRESSION.sub(evaluated, source))
        env = {"footnotes": self._footnotes, "number": number}
        self._states.append(StateCore(source, self._parser, env))
        return len(self._states) - 1

    def render(self) -> list[str]:
        """The HTML of each text, and last that of the footnotes."""
        for rule in self._parser.core.ruler.getRules(""):
            for state in self._states:  # so all footnotes are defined before any is looked for
                rule(state)
        whole = StateCore("", self._parser, {"footnotes": self._footnotes})
        for state in self._states:
            self._mark_footnotes(state.tokens, state.env)
            whole.tokens += *state.tokens, Token("html_block", "", 0, content=_BETWEEN)
        footnote_tail(whole)
        html = self._parser.renderer.render(whole.tokens, self._parser.options, whole.env)
        html = _HELD.sub(lambda found: escape(self._held[int(found[1])]), html)
        return [_balanced(text) for text in html.split(_BETWEEN)]

    def _hold(self, text: str) -> str:
        self._held.append(text)
        return f"EXPLORABLE{len(self._held) - 1}HELD"

    def _mark_footnotes(self, tokens: list[Token], env: Mapping[str, int]) -> None:
        """They move to the end. A mark goes along with each, and its twin stays in its place."""
        for i, token in reversed(list(enumerate(tokens))):
            if token.type == "footnote_reference_open":
                label = token.meta["label"]
                own = mark(env["number"], f'footnote="{escape(label)}"')
                for place in i + 1, i:
                    tokens.insert(place, Token("html_block", "", 0, content=own))
                if self._footnotes["refs"][f":{label}"] < 0:
                    self._document.note(env["number"], f"nothing cites the footnote [^{label}]")


def mark(number: int, more: str = "") -> str:
    return f'<{MARK} number="{number}" {more}></{MARK}>'


def _balanced(html: str) -> str:
    """A tag that is left open ends with its cell, except <details>, which may hide other cells."""
    parts: Iterable[str] = [html]
    if html.count("<details") != html.count("</details"):
        parts = re.split("(</?details[^>]*>)", html)
    return "".join(part if i % 2 else str(parsed(part)) for i, part in enumerate(parts))
