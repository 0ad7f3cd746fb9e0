# Draws the chart again from the CSV beside this file. It needs Python 3.11 or newer with gamelib.
from pathlib import Path

from gamelib import export, plots

here = Path(__file__).parent if "__file__" in globals() else export.folder()
data = export.read_csv(here / 'ladder.csv', text=['player', 'method', 'opponent'])
data.attrs = {'opponent': 'two random players'}
chart = plots.Chart(
    plots.ladder,
    data,
    against='random 1 and random 2',
    title='How good can a player be?',
    subtitle='against random 1 and random 2',
    size='blog',
    theme='light',
)
name = export.free_name('ladder redrawn', directory=here)
print(*export.save(chart, name, directory=here), sep="\n")
