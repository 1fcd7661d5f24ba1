"""Figures for the first look at the course."""

from helpers.data.characters import simulate_characters
from helpers.language import say
from helpers.plots.gallery import plot_gallery
from helpers.plots.picture import Picture


def plot_font_check() -> Picture:
    """Ten simulated Chinese characters, whose labels show only if the Chinese font works."""
    characters = simulate_characters(n_writers=1, per_writer=1)
    title = say("Simulated handwriting, 手写")
    return plot_gallery(characters.images, characters.labels, title=title)
