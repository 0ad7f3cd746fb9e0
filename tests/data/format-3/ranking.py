# Draws the chart again from the CSV beside this file. It needs Python 3.11 or newer with gamelib.
from pathlib import Path

from gamelib import export, plots

here = Path(__file__).parent if "__file__" in globals() else export.folder()
data = export.read_csv(here / 'ranking.csv', text=['player', 'method'])
chart = plots.Chart(
    plots.ranking,
    data,
    against='the rest',
    title="The tournament's ranking",
    subtitle='mean over the rest',
    size='blog',
    theme='light',
)
name = export.free_name('ranking redrawn', directory=here)
print(*export.save(chart, name, directory=here), sep="\n")
