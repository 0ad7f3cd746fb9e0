# Draws the chart again from the CSV beside this file. It needs Python 3.11 or newer with gamelib,
# such as 'python'
from pathlib import Path

from gamelib import export, plots

here = Path(__file__).parent if "__file__" in globals() else export.folder()
data = export.read_csv(here / 'scores.csv', text=['player'])
data.attrs = {'games': None, 'rounds': 5, 'numbers': 6, 'draw': -0.5}
chart = plots.Chart(
    plots.score_distribution,
    data,
    title='The median game: how scores end',
    subtitle='final score of each player (exact)',
    theme='light',
    size='social',
)
name = export.free_name('scores redrawn', directory=here)
print(*export.save(chart, name, directory=here), sep="\n")
