# Draws the chart again from the CSV beside this file. It needs Python 3.11 or newer with gamelib.
from pathlib import Path

from gamelib import export, plots

here = Path(__file__).parent if "__file__" in globals() else export.folder()
data = export.read_csv(here / 'optimal.csv', text=['strategy'])
chart = plots.Chart(
    plots.optimal_curve,
    data,
    log=False,
    title='Perfect play never settles down',
    subtitle="the first player's chance when both play alike",
    size='blog',
    theme='light',
)
name = export.free_name('optimal redrawn', directory=here)
print(*export.save(chart, name, directory=here), sep="\n")
