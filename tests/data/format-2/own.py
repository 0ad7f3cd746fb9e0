# Draws the chart again from the CSV beside this file. It needs Python 3.11 or newer with gamelib,
# such as 'python'
from pathlib import Path

from gamelib import export, plots

here = Path(__file__).parent if "__file__" in globals() else export.folder()
data = export.read_csv(here / 'own.csv', text=['strategy', 'opponent'])
chart = plots.Chart(
    plots.lines,
    data,
    x='n',
    y='probability',
    by='strategy',
    title='Probability by n',
    subtitle='a line for each strategy',
    theme='light',
    size='blog',
    alt='Mine.',
)
name = export.free_name('own redrawn', directory=here)
print(*export.save(chart, name, directory=here), sep="\n")
