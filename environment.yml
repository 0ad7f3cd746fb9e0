# From this folder: conda env create -f environment.yml, conda activate gamelib, gamelib lab
name: gamelib
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - beautifulsoup4>=4.12
  - ipykernel>=6.29,!=7.0.*
  - ipython>=8.20
  - ipywidgets>=8.1
  - joblib>=1.4
  - jupyterlab>=4.4
  - latex2mathml>=3.77
  - matplotlib-base>=3.10
  - nbclient>=0.10
  - nbconvert>=7.16
  - nbformat>=5.10
  - numpy>=2.0
  - pandas>=2.2
  - pillow>=11.0
  - scikit-learn>=1.5
  - scikit-misc>=0.5
  - seaborn>=0.13.2
  - tqdm>=4.66
  - traitlets>=5.14
  - pip
  - pip:
      - -e .  # by path: the gamelib on PyPI is someone else's package
