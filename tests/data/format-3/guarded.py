# Draws the chart again from the CSV beside this file. It needs Python 3.11 or newer with gamelib.
from pathlib import Path

from gamelib import export, plots

here = Path(__file__).parent if "__file__" in globals() else export.folder()
data = export.read_csv(here / 'guarded.csv', text=['winner'])
data.attrs = {'games': 200, 'rounds': 5, 'numbers': 6, 'draw': -0.5}
chart = plots.Chart(
    plots.winners,
    data,
    note='Source: me',
    title='The median game: who wins',
    subtitle='share of games (200 simulated games, 95% intervals)',
    size='blog',
    theme=('light', 'dark'),
)
name = export.free_name('guarded redrawn', directory=here)
print(*export.save(chart, name, directory=here), sep="\n")
