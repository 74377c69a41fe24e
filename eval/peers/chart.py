"""The side-by-side figures as one SVG: a panel of bars for each measure."""

from collections.abc import Iterator, Mapping

from eval.harness import format_number
from eval.peers.workload import Result

PANELS = (
    ("recall_median", "Recall, median", "ms, lower is better"),
    ("save_median", "One save, median", "ms, lower is better"),
    ("import_rate", "Bulk import", "turns a second, higher is better"),
    ("evidence_recall", "LoCoMo evidence in the top 10", "share, higher is better"),
)
MARGIN, PANEL_WIDTH, HEADING, ROW, LABEL, LONGEST_BAR = 20, 390, 44, 26, 84, 230
INK, MUTED, OURS, THEIRS = "#1f2328", "#59636e", "#d97706", "#a8b1bb"


def draw(results: Mapping[str, Result]) -> str:
    panel_height = HEADING + ROW * len(results) + MARGIN
    width, height = MARGIN + 2 * PANEL_WIDTH, MARGIN + 2 * panel_height
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" role="img"'
        f' font-family="system-ui, sans-serif" font-size="13" fill="{INK}">',
        f"<title>Speed and recall of {', '.join(results)}</title>",
        f'<rect width="{width}" height="{height}" rx="8" fill="#fff"/>',
    ]
    for index, (field, title, unit) in enumerate(PANELS):
        row, column = divmod(index, 2)
        lines += [
            f'<g transform="translate({MARGIN + column * PANEL_WIDTH} {MARGIN + row * panel_height})">',
            f'<text y="14" font-size="15" font-weight="600">{title}</text>',
            f'<text y="32" font-size="12" fill="{MUTED}">{unit}</text>',
            *_bars({name: getattr(result, field) for name, result in results.items()}),
            "</g>",
        ]
    return "\n".join([*lines, "</svg>\n"])


def _bars(values: Mapping[str, float]) -> Iterator[str]:
    for index, (name, value) in enumerate(values.items()):
        top, length = HEADING + index * ROW, round(LONGEST_BAR * value / max(values.values()))
        colour = OURS if name == "Amber" else THEIRS
        yield f'<text y="{top + 14}">{name}</text>'
        yield f'<rect x="{LABEL}" y="{top}" width="{length}" height="18" rx="2" fill="{colour}"/>'
        yield f'<text x="{LABEL + length + 6}" y="{top + 14}">{format_number(value)}</text>'
