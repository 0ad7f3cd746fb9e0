from gamelib import export, plots

data = export.read_csv('overlay.csv')
chart = plots.Chart(
    plots.split_curves,
    data,
    n=23,
    fraction=0.4,
    method='exact',
    title='Guess Who: where to split',
    subtitle='both players split their boards by the same fraction (exact)',
    theme='light',
    size='blog',
)
export.save(chart, 'overlay redrawn', overwrite=True)
