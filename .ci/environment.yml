# What the checks need besides Maven. It is an environment of its own, so a learner's set-up stays small.
name: flinkbook-checks
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - jupyter_kernel_test
  - pip
  - ruff
