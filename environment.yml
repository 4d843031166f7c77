# From the top of the project: conda env create -f environment.yml
name: least-squares
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - numpy>=2.0
  - matplotlib-base>=3.10
  - ipywidgets>=8.1
  - ipykernel>=6.29
  - jupyter_server>=2.14
  - nbval>=0.11
  - pip
  # pip adds the course, and with it JupyterLab 4.7 or later: see pyproject.toml for the reason.
  - pip:
      - -e .
