from gamelib import export, plots

data = export.read_csv('winners.csv', text=['winner'])
chart = plots.Chart(
    plots.winners,
    data,
    method='1,000 simulated games',
    title='The median game: who wins',
    subtitle='share of games (1,000 simulated games, 95% intervals)',
    theme='light',
    size='blog',
)
export.save(chart, 'winners redrawn', overwrite=True)
