name: flinkbook
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - jupyterlab>=4.2,<5
  - nbconvert-core>=7.16,<8
