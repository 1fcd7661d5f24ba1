"""Names that look alike: a Chinese keyboard types ７ for 7, and an outer space can't be seen."""

from collections import Counter
from collections.abc import Callable, Iterable

# Unicode's full-width forms follow ASCII's order. NFKC would go further, and make ² and ② into 2.
NARROW = {ord("！") + i: ord("!") + i for i in range(94)} | {ord("\N{IDEOGRAPHIC SPACE}"): ord(" ")}


def plain(name: str) -> str:
    """The name without full-width forms or outer spaces.

    >>> plain(" ７ ")
    '7'
    """
    return name.translate(NARROW).strip()


def one_spelling(names: Iterable[str], form_of: Callable[[str], str] = plain) -> dict[str, str]:
    """For each name, its plain form if it is spelled in several ways, and otherwise itself.

    >>> one_spelling(["7", "７", "？"])
    {'7': '7', '７': '7', '？': '？'}
    """
    plain_of = {name: form_of(name) for name in names}
    spellings = Counter(plain_of.values())
    return {name: form if spellings[form] > 1 else name for name, form in plain_of.items()}
