# Python and Pango from conda-forge, and rulepress from the folder above this one. It needs no compiler or administrator.
name: rulepress
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pango
  - pip
  - pip:
      - "--only-binary=:all:"
      - ..
