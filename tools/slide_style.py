"""How a lesson looks while it is presented: large type, on a 1280 x 720 screen.

The style travels in each notebook's metadata, so it holds however JupyterLab was started.
jupyterlab-fonts, which comes with jupyterlab-deck, turns it into CSS. There, `&` stands for the
notebook, which has the class `jp-Deck` only during a presentation.
"""

CODE_SIZE = "17px"  # a line of 100 characters just fits
HIDDEN = {"display": "none"}
EXPLORER_CELL = ".jp-Cell[data-jpf-cell-id$='explorer']"

PRESENTING = {
    "--jp-content-font-size1": "20px",
    "--jp-content-line-height": "1.35",
    "--jp-content-heading-margin-top": "0.4em",
    "--jp-content-heading-margin-bottom": "0.4em",
    "--jp-code-font-size": CODE_SIZE,
    "--jp-code-line-height": "1.25",
    "--jp-widgets-font-size": "18px",
    "--jp-widgets-inline-width": "350px",
    "inset": "0",
    "padding": "0 92px 0 4px",  # clear of the deck's buttons
    "justify-content": "flex-start",  # so that nothing jumps when an answer unfolds
    "body:has(&) #main": {"background": "var(--jp-layout-color0)"},
    "& .jp-WindowedPanel-outer::after": HIDDEN,  # the blank page after the last cell
    "& .jp-InputPrompt, & .jp-OutputPrompt, & .jp-Collapser, & .jp-collapseHeadingButton": HIDDEN,
    "& .jp-OutputArea-promptOverlay": HIDDEN,  # unseen, it would take the clicks on a control
    # The toolbar is transparent, but would take the clicks on a slide's first line.
    "& .jp-NotebookPanel-toolbar": {"visibility": "hidden"},
    "& .jp-Cell": {"outline": "none", "box-shadow": "none !important"},
    # A click on the empty part of a slide must not uncover the answer that waits there.
    "& .jp-Cell:not(.jp-deck-mod-visible)": {"pointer-events": "none"},
    "& .widget-slider .noUi-handle": {"background": "var(--jp-brand-color1)"},
    "& .jp-RenderedText": {"padding-bottom": "6px"},
    "& .jp-RenderedMarkdown p": {"margin-bottom": "0.6em"},
    "& .jp-RenderedMarkdown table": {"font-size": "18px"},
    "& .jp-RenderedMarkdown pre": {"margin": "0.4em 0", "line-height": "21px"},
    "& .jp-RenderedMarkdown pre, & .jp-RenderedMarkdown pre code": {"font-size": CODE_SIZE},
    # An explorer shares its slide with its questions. So its code goes, the questions and the
    # picture shrink a little, and the pad stands beside its picture.
    f"& {EXPLORER_CELL} .jp-Cell-inputWrapper": HIDDEN,
    f"& .jp-Cell:has(+ {EXPLORER_CELL}) .jp-RenderedMarkdown": {"font-size": "18px"},
    f"& {EXPLORER_CELL} img": {"width": "900px"},
    "& .knn-explorer:has(.knn-pad)": {"display": "grid", "grid-template-columns": "240px 1fr"},
    "& .knn-explorer > :has(.knn-pad)": {"grid-row": "span 4"},
    "& .knn-pad": {"flex-direction": "column"},
    "& .knn-pad .jupyter-button": {"width": "auto", "padding": "0 6px"},
    "& .knn-pad input": {"width": "48px"},
}
SLIDE_STYLE = {"styles": {":root": {"&.jp-Deck": PRESENTING}}}
