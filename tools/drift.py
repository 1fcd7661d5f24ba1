"""How a translation is held to its English: by a fingerprint, and by the numbers in both."""

import hashlib
import re

NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")
NOT_READ = re.compile(r"\]\([^)]*\)|<!--.*?-->")  # a link's target, and a comment


def fingerprint(english: str) -> str:
    return hashlib.sha256(english.encode("utf-8")).hexdigest()[:8]


def numbers_in(text: str) -> list[str]:
    return [number.replace(",", "") for number in NUMBER.findall(NOT_READ.sub("", text))]


def numbers_differ(english: str, translation: str) -> list[str]:
    """The numbers that the translation drops, and the fractions that it adds.

    It may add whole numbers, as in 10 for "ten", and may spell out 0, 1 and 2.
    """
    ours, theirs = set(numbers_in(english)), set(numbers_in(translation))
    return sorted((ours - theirs - {"0", "1", "2"}) | {n for n in theirs - ours if "." in n})
