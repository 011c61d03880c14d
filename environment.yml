# The tools and libraries of the build, without root. docs/install.md says how to add libcsv.
name: gridpath
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake
  - make
  - cli11
  - fmt
  - libhwy
  - libpng
  - nlohmann_json
  - xxhash
  - zlib
  # For plots
  - matplotlib-base
  # For tests and benchmarks
  - benchmark
  - gmock
  - jsonschema
  - pillow
  - rapidcheck
  - selenium
