from hoptui.experiments.table import Row, Table
from hoptui.model.patterns import from_picture
from hoptui.render import theme
from hoptui.render.charts import bar
from hoptui.render.grid import best_zoom, card
from hoptui.render.lines import Line, beside, fit, table, text, width_of, wrap
from hoptui.render.reports.common import Report, Room, more, percent
from hoptui.workspace.lab import MAX_CHOICES

WORDS_WIDTH = 25


def report(rows: Table, room: Room) -> Report:
    lines = [*_kinds(rows, room.width), [], *room.prose(_claims(rows)), []]
    shown = enumerate(rows[:MAX_CHOICES])
    entries = [_attractor(row, index == room.chosen, room.width) for index, row in shown]
    widest = max(width_of(entry[0]) for entry in entries)
    across, spans = max(1, room.width // widest), []
    for start in range(0, len(entries), across):
        top, some = len(lines) if start else 0, entries[start : start + across]
        lines += beside([[fit(line, widest) for line in entry] for entry in some])
        spans += [range(top, len(lines))] * len(some)
    return Report(lines + more(len(rows) - MAX_CHOICES, "attractors"), spans)


def _kinds(rows: Table, width: int) -> list[Line]:
    shares = {kind: share for kind, share in rows.facts["kinds"].items() if share}
    body = [
        [kind, percent({"share": share, "share_ci": rows.facts["kinds_ci"][kind]}, "share")]
        for kind, share in shares.items()
    ]
    bars = [text(bar(share, min(60, width - 30)), theme.ACCENT) for share in shares.values()]
    title = text(f"of {rows.facts['trials']:,} random starts", theme.STRONG)
    return beside([table(["kind", "%"], body, names=10), [title, *bars]], 2)


def _claims(rows: Table) -> str:
    kinds, margins = rows.facts["kinds"], rows.facts["kinds_ci"]
    margin = (margins["memory"] or 1) + (margins["inverse"] or 1)  # the two as they are printed
    claims = {
        "A memory and its inverse are equally likely": abs(kinds["memory"] - kinds["inverse"])
        <= margin,
        "Mixtures are less likely": kinds["mixture"] < kinds["memory"] + kinds["inverse"],
        "Spin glasses are rare, under 10%": kinds["spin-glass"] < 0.1,
    }
    verdicts = [f"- {claim}: {'yes' if holds else 'no'}." for claim, holds in claims.items()]
    tilt = "The first is exact with ties kept. Ties going up can tilt it by a few points."
    return "\n".join(["The report's claims:", *verdicts, tilt])


def _attractor(row: Row, lit: bool, width: int) -> list[Line]:
    grids = [from_picture(row[key]) for key in ("picture", "next_picture") if row[key]]
    room = (width - WORDS_WIDTH - 1) // len(grids) - 2
    zoom = best_zoom(grids[0].shape, room, 8, 2 if grids[0].size <= 36 else 1)
    pictures = beside([card(grid, zoom, [], lit=lit) for grid in grids])
    words = [
        *wrap(row["label"], WORDS_WIDTH - 1, theme.CHOSEN if lit else theme.STRONG)[:3],
        text(f"{percent(row, 'share')}%"),
        text(f"energy {row['energy']:z,.2f}", theme.FAINT),
    ]
    if len(pictures) > 4:
        words.insert(0, [])
    return beside([pictures, [fit(line, WORDS_WIDTH) for line in words]], 1)
