# Draws the chart again from the CSV beside this file. It needs Python 3.11 or newer with gamelib.
from pathlib import Path

from gamelib import export, plots

here = Path(__file__).parent if "__file__" in globals() else export.folder()
data = export.read_csv(here / 'sizes.csv', text=['strategy'])
chart = plots.Chart(
    plots.size_curves,
    data,
    log=True,
    highlight='b',
    title='Guess Who: does board size matter?',
    subtitle='chance of winning',
    size='blog',
    theme='light',
)
name = export.free_name('sizes redrawn', directory=here)
print(*export.save(chart, name, directory=here), sep="\n")
