# Draws the chart again from the CSV beside this file. It needs Python 3.11 or newer with gamelib,
# such as 'python'
from pathlib import Path

from gamelib import export, plots

here = Path(__file__).parent if "__file__" in globals() else export.folder()
data = export.read_csv(here / 'race.csv', text=['rules'])
data.attrs = {'games': 200}
chart = plots.Chart(
    plots.split_curves,
    data,
    n=24,
    title='Guess Who: where to split',
    subtitle='both players split their boards by the same fraction (200 simulated games)',
    theme=plots.Theme(paper='#fbf7ee', ink='#1a1a1a', series=('#00afbb', '#000080', '#b3261e', '#e8c53a', '#882255'), accent='#b3261e', colormap='crest', font='DejaVu Serif'),
    size='blog',
)
name = export.free_name('race redrawn', directory=here)
print(*export.save(chart, name, directory=here), sep="\n")
