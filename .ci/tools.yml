# Lint, test and packaging tools, kept out of a student's download.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-tools=22
  - clang-22
  - shellcheck
  - ruff
  - mypy
  - python=3.12
  - pip
  - ipykernel
  - nbconvert-core
