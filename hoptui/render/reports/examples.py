from hoptui.experiments import Table
from hoptui.render import theme
from hoptui.render.lines import wrap
from hoptui.render.reports.common import Report, Room, percent
from hoptui.render.runs import ending, filmstrip


def report(rows: Table, room: Room) -> Report:
    lines = room.prose("The report's six runs. A frame has its update above, and its energy below.")
    spans = []
    for index, row in enumerate(rows):
        start, lit = len(lines), index == room.chosen
        title = f"{'▸ ' * lit}{row['example']}. From {row['title']}, seed {row['seed']}"
        lines += [[], *wrap(title, room.width, theme.CHOSEN if lit else theme.STRONG)]
        lines += filmstrip(row, room.width, 2 if room.width > 110 else 1)
        lines += room.prose(f"{ending(row)} Odds: {percent(row, 'odds', 0)}%.")
        spans.append(range(start if index else 0, len(lines)))
    return Report(lines, spans)
