# Draws the chart again from the CSV beside this file. It needs Python 3.11 or newer with gamelib.
from pathlib import Path

from gamelib import export, plots

here = Path(__file__).parent if "__file__" in globals() else export.folder()
data = export.read_csv(here / 'map.csv', text=['rules', 'opponent'])
data.attrs = {'opponent': 'optimal play'}
chart = plots.Chart(
    plots.position_map,
    data,
    position=(5, 4),
    rules='race',
    title='Who is ahead?',
    subtitle='chance of the player to move, under optimal play',
    size='blog',
    theme='light',
)
name = export.free_name('map redrawn', directory=here)
print(*export.save(chart, name, directory=here), sep="\n")
