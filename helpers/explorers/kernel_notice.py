"""A notice for when Python is gone. Its browser half is kernel_notice.js."""

from pathlib import Path

from anywidget import AnyWidget


class KernelNotice(AnyWidget):
    """Unseen, until the kernel ends. Then it grays out its explorer, and says what to do."""

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    _css = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
