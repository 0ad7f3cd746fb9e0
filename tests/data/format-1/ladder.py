from gamelib import export, plots

data = export.read_csv('ladder.csv', text=['player', 'method'])
chart = plots.Chart(
    plots.ladder,
    data,
    title='How good can a player be?',
    subtitle='against the same two opponents (sim.: simulated, with its 95% interval)',
    theme='light',
    size='blog',
)
export.save(chart, 'ladder redrawn', overwrite=True)
