"""Turn Markdown and code into HTML that needs no script and no network."""

import re

import mistune
from latex2mathml.converter import convert
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

# Formulas are set aside before Markdown can take their _ and * for emphasis. Code is matched only
# to be skipped. As in "$5 or $10", a dollar sign with a space on its inner side is just text.
FORMULA = re.compile(
    r"(?P<ticks>`+).+?(?P=ticks)|<code>.*?</code>|\\\$"
    r"|\$\$(?P<block>.+?)\$\$"
    r"|\$(?!\s)(?P<inline>(?:[^$`\n]|\n(?!\n))+?)(?<!\s)\$",
    re.DOTALL,
)
FORMULA_PLACE = re.compile("\ue000([0-9]+)\ue001")  # two characters that no text uses
FORMATTER = HtmlFormatter(style="default", nowrap=True)
CODE_STYLE = FORMATTER.get_style_defs(".code")


class Renderer(mistune.HTMLRenderer):
    def block_code(self, code: str, info: str | None = None) -> str:
        return code_html(code, info or "text")


MARKDOWN = mistune.create_markdown(renderer=Renderer(escape=False), plugins=["table"])


def code_html(code: str, language: str) -> str:
    try:
        lexer = get_lexer_by_name(language)
    except ClassNotFound:
        lexer = get_lexer_by_name("text")
    lines = highlight(code, lexer, FORMATTER).removesuffix("\n").split("\n")
    return f'<div class="code"><pre>{"".join(map(line_html, lines))}</pre></div>\n'


def line_html(line: str) -> str:
    """A line that knows its indentation, so that on a phone it can wrap to the right of that."""
    text = re.sub("<.*?>", "", line)
    indent = len(text) - len(text.lstrip(" "))
    return f'<span class="line" style="--indent: {indent + 2}ch">{line}\n</span>'


def markdown_html(text: str) -> str:
    """Markdown as HTML, with its formulas as MathML, which browsers draw by themselves."""
    formulas = []

    def set_aside(match: re.Match[str]) -> str:
        display = match.lastgroup
        if display not in ("block", "inline"):
            return match[0]
        mathml = convert(match[display], display=display)
        mathml = mathml.replace("<mi>&#x000B1;</mi>", "<mo>±</mo>")  # an operator, so spaced as one
        formulas.append(f'<span class="formula {display}">{mathml}</span>')
        return f"\ue000{len(formulas) - 1}\ue001"

    html = str(MARKDOWN(FORMULA.sub(set_aside, text)))
    return FORMULA_PLACE.sub(lambda match: formulas[int(match[1])], html)
