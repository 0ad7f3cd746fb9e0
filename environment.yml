# From this folder: conda env create -f environment.yml, conda activate gamelib, gamelib lab
name: gamelib
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.13
  - beautifulsoup4>=4.13.3
  - fonttools>=4.50
  - ipykernel>=7.4
  - ipython>=8.20
  - ipywidgets>=8.1
  - joblib>=1.4
  - jupyterlab>=4.4
  - linkify-it-py>=2.0,<3
  - markdown-it-py>=3.0
  - markdownify>=1.2
  - matplotlib-base>=3.10
  - mdit-py-plugins>=0.4.1
  - nbclient>=0.10
  - nbformat>=5.10
  - numpy>=2.0
  - pandas>=2.2.2
  - pillow>=11.3
  - pygments>=2.17
  - python-dateutil>=2.9
  - pyyaml>=6.0.1
  - pyzmq>=25
  - scikit-learn>=1.5
  - scipy>=1.13
  - seaborn>=0.13.2
  - tqdm>=4.66
  - traitlets>=5.14
  - pip
  - pip:
      - chardet>=7.8  # conda-forge has only older ones, which misread more names
      - math-core>=0.9,<0.10  # which conda-forge lacks
      - scikit-misc>=0.5.1  # which conda-forge lacks for Windows
      - -e .  # by path: the gamelib on PyPI is someone else's package
