# Draws the chart again from the CSV beside this file. It needs Python 3.11 or newer with gamelib,
# such as 'python'
from pathlib import Path

from gamelib import export, plots

here = Path(__file__).parent if "__file__" in globals() else export.folder()
data = export.read_csv(here / 'levels.csv', text=['player'])
data.attrs = {'games_a_level': 6}
chart = plots.Chart(
    plots.levels,
    data,
    title='Games within games',
    subtitle='each level is won by the middle number of wins in the level below',
    theme='light',
    size='blog',
)
name = export.free_name('levels redrawn', directory=here)
print(*export.save(chart, name, directory=here), sep="\n")
