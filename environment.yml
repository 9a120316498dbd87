# conda env create -f environment.yml && conda activate clinicplay && clinicplay serve
name: clinicplay
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - pip
  - anywidget>=0.9.18
  - beautifulsoup4>=4.12
  - hypothesis>=6.130
  - ipywidgets>=8.1.5
  - jupyterlab>=4.4
  - nbval>=0.11
  - networkx>=3.4
  - numpy>=1.26
  - playwright-python>=1.50
  - plotly>=6.1
  - psutil>=6.1
  - pydantic>=2.10
  - pypdf>=5.1
  - pytest-xdist>=3.6
  - pytest>=8.3
  - rapidfuzz>=3.10
  - rich>=13.9
  - segno>=1.6
  - snowballstemmer>=2.2
  - tomli-w>=1.1
  - typer>=0.16
  - voila>=0.5.11,<0.6
  - websocket-client>=1.8
  - pip:
      - bm25s>=0.2.13
      - htpy>=25.7
      - icepool>=2.1
      - -e .[test]
