import pytest
from bs4 import BeautifulSoup

from tools.website.markup import markdown_html


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        ("$a_1 * b_2$ and $c_3 * d$", ["a1*b2", "c3*d"]),
        ("共有$n$张", ["n"]),
        ("$$\na < b\n$$", ["a<b"]),
        ("<details><summary>Is $n$ large?</summary>\n\nYes: $m$.\n\n</details>", ["n", "m"]),
        ("| a | b |\n|---|---|\n| $|x|$ | 2 |", ["|x|"]),
        ("It costs $5 or $10.", []),
        ("`$a$`, <code>$b$</code> and\n\n```sh\necho $c$d\n```", []),
    ],
)
def test_formulas_become_mathml_and_other_dollars_stay(text, formulas):
    page = BeautifulSoup(markdown_html(text), "html.parser")
    assert [math.get_text().replace("∗", "*") for math in page.select("math")] == formulas
    assert page.get_text().count("$") == (0 if formulas else text.count("$"))
