"""Write the course, in every language, as a site with working sliders that needs no Python.

It reads from a disk or from any web host. An earlier export is replaced; no other file is changed.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

from tools.export_command import run_export
from tools.lessons import ROOT
from tools.website.folder import check_room, write_site
from tools.website.running import record_lessons
from tools.website.site import Site, read_lessons


def export_html(root: Path, folder: Path) -> str:
    root = root.resolve()
    lessons = read_lessons(root)
    check_room(folder, Site(root, lessons, recordings={}).files)  # before the long wait
    site = Site(root, lessons, record_lessons(lessons))
    write_site(folder, site.files)
    notes = [f"Not in the course, so left as plain text: {each}" for each in site.links.dead]
    megabytes = sum(map(len, site.files.values())) / 1e6
    done = f"{len(site.files)} files written, {megabytes:.0f} MB. Open {folder / 'index.html'}"
    return "\n".join([*notes, done])


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m tools.export_html", description=__doc__)
    run_export(parser, export_html, ROOT / "build" / "html", argv)


if __name__ == "__main__":
    main()
