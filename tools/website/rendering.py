"""The site's templates. They hold all its own words, and say them in the present language."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from helpers.language import say
from helpers.text import joined, width_of

TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.globals.update(say=say, joined=joined)
TEMPLATES.filters.update(width_of=width_of)
PARTS: Any = TEMPLATES.get_template("parts.html").module
