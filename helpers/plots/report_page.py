"""A report as one page, which holds its own figures and needs no network."""

import base64
from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from helpers.evaluation.report import Report
from helpers.evaluation.reporting.findings import Findings
from helpers.language import locale_name, say
from helpers.plots import project
from helpers.plots.confusion import plot_confusion
from helpers.plots.picture import Picture


def report_page(report: Report) -> str:
    experiment = report.experiment
    splits = [project.plot_curve(experiment)] if experiment.curve else []
    splits.append(project.plot_folds(experiment))
    if experiment.curve or experiment.loo is not None:
        splits.append(project.plot_side_by_side(experiment))
    parts = {say("Cross-validation"): report.found, say("Test set"): report.found_in_test}

    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    environment.filters |= {"score": "{:.3f}".format, "count": "{:,}".format, "png": _as_address}
    template = files("helpers.plots").joinpath("report_page.html").read_text(encoding="utf-8")
    return environment.from_string(template).render(
        say=say,
        language=locale_name().replace("_", "-"),
        report=report,
        material=experiment.material,
        splits=splits,
        parts=[(title, found, _figures(found)) for title, found in parts.items() if found],
    )


def _figures(found: Findings) -> list[Picture]:
    figures = [plot_confusion(found.result.actual, found.result.predictions)]
    if found.auc is not None:
        figures.append(project.plot_fold_rocs(found))
    return figures


def _as_address(picture: Picture) -> str:
    return f"data:image/png;base64,{base64.b64encode(picture.png()).decode()}"
