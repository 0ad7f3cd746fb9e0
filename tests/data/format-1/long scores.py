from gamelib import export, plots

data = export.read_csv('long scores.csv', text=['player'])
chart = plots.Chart(
    plots.score_distribution,
    data,
    method='50 simulated games',
    title='The median game: how scores end',
    subtitle='final score of each player (50 simulated games)',
    theme='light',
    size='blog',
)
export.save(chart, 'long scores redrawn', overwrite=True)
