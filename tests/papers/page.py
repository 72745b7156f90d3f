"""What the sections of docs/results.md share."""

import contextlib

from support import ROOT

DOCS = ROOT / "docs"


@contextlib.contextmanager
def figure(name):
    """Axes to draw on, and the link to the picture."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    drawing = Figure((6.4, 4), layout="constrained")
    yield drawing.subplots(), f"figures/{name}.svg"
    (DOCS / "figures").mkdir(exist_ok=True)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": name}):
        drawing.savefig(DOCS / "figures" / f"{name}.svg", metadata={"Date": None, "Creator": None})


def table(header, rows, digits=1):
    def cell(value):
        if isinstance(value, float):
            return "" if value != value else f"{value:,.{digits}f}"
        return "" if value is None else str(value).replace("|", "\\|")

    lines = [header, ["---"] * len(header), *(map(cell, row) for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def keep(result, figure, name):
    """Save one of a result's figures, and give the link to it."""
    from lingprof_study.plots import svg

    (DOCS / "figures").mkdir(exist_ok=True)
    (DOCS / "figures" / f"{name}.svg").write_text(svg(result.figures[figure][1]), "utf-8")
    return f"figures/{name}.svg"
