# Conda supplies Python; pip installs the packages that pyproject.toml lists.
name: knn-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip
  - pip:
      - --only-binary=:all:
      - -e .[test]
