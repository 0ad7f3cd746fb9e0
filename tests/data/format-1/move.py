from gamelib import export, plots

data = export.read_csv('move.csv')
chart = plots.Chart(
    plots.position_map,
    data,
    position=(14, 9),
    show='move',
    title='How lopsided can a best question be?',
    subtitle='smallest best question, as a share of my board',
    theme='light',
    size='blog',
)
export.save(chart, 'move redrawn', overwrite=True)
