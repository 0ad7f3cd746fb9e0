# Draws the chart again from the CSV beside this file. It needs Python 3.11 or newer with gamelib.
from pathlib import Path

from gamelib import export, plots

here = Path(__file__).parent if "__file__" in globals() else export.folder()
data = export.read_csv(here / 'split.csv')
data.attrs = {'games': 100}
chart = plots.Chart(
    plots.split_curves,
    data,
    n=24,
    fraction=0.26,
    span=None,
    method='my dice',
    title='Guess Who: where to split',
    subtitle='both players split their boards by the same fraction (my dice)',
    size='blog',
    theme='light',
)
name = export.free_name('split redrawn', directory=here)
print(*export.save(chart, name, directory=here), sep="\n")
