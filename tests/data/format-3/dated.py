# Draws the chart again from the CSV beside this file. It needs Python 3.11 or newer with gamelib.
from pathlib import Path

from gamelib import export, plots

here = Path(__file__).parent if "__file__" in globals() else export.folder()
data = export.read_csv(here / 'dated.csv', types={'day': 'date'})
chart = plots.Chart(
    plots.lines,
    data,
    x='day',
    y='chance',
    title='Chance by day',
    subtitle='',
    size=(900, 500),
    theme='light',
)
name = export.free_name('dated redrawn', directory=here)
print(*export.save(chart, name, directory=here), sep="\n")
