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
  - cpp-httplib
  - fmt
  - libgdal-core # Only for GeoTIFF
  - libhwy
  - libjpeg-turbo
  - libpng
  - nlohmann_json
  - pugixml
  - xxhash
  - yaml-cpp
  - zlib
  - zstd
  # For the Python package
  - numpy
  - patchelf
  - pip
  - pybind11
  - scikit-build-core
  # For plots
  - matplotlib-base
  # For tests and benchmarks
  - benchmark
  - gmock
  - jsonschema
  - pandas
  - pillow
  - pyproj
  - rapidcheck
  - rasterio
  - scipy
  - selenium
