cmake_minimum_required(VERSION 3.22)
project(
  gridpath
  VERSION 1.1.0
  DESCRIPTION "Fast, checked pathfinding and benchmarks for grid maps"
  LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
include(GNUInstallDirs)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

option(GRIDPATH_CORE_ONLY "Build only the core and its C interface, which need no other library" OFF)
option(GRIDPATH_HIGHWAY "Use Highway's vector instructions, if it is found" ON)

# Tests and benchmarks are built by default wherever their libraries are installed.
set(can_test OFF)
set(can_measure OFF)
if(PROJECT_IS_TOP_LEVEL AND NOT GRIDPATH_CORE_ONLY)
  find_package(GTest QUIET)
  find_package(rapidcheck QUIET)
  find_package(benchmark QUIET)
  if(GTest_FOUND AND rapidcheck_FOUND)
    set(can_test ON)
  endif()
  set(can_measure ${benchmark_FOUND})
endif()
option(GRIDPATH_COMMAND "Build the command, and not only the library" ${PROJECT_IS_TOP_LEVEL})
option(GRIDPATH_PYTHON_PACKAGE "Build the Python package, if pybind11 is found" ON)
option(GRIDPATH_TESTS "Build the tests" ${can_test})
option(GRIDPATH_MICROBENCH "Build the Google Benchmark programs" ${can_measure})
option(GRIDPATH_FUZZ "Add the libFuzzer program, which needs Clang" OFF)
option(GRIDPATH_WERROR "Treat warnings as errors" OFF)
set(GRIDPATH_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(src/cmake/quick_build.cmake)
include(src/cmake/layers.cmake)

# Designated initializers leave members at their defaults on purpose.
if(NOT MSVC)
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict) # It reports an impossible overlap when strings are joined.
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_compile_options(-Wno-deprecated-declarations) # It blames us for std::stable_sort's insides.
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_UNITY_BUILD)
  # It takes each included source for a header.
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage>)
endif()
if(GRIDPATH_WERROR)
  add_compile_options(-Werror)
endif()
if(GRIDPATH_SANITIZE)
  add_compile_options(-fsanitize=${GRIDPATH_SANITIZE} -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${GRIDPATH_SANITIZE})
endif()

if(GRIDPATH_CORE_ONLY)
  set(GRIDPATH_COMMAND OFF)
  set(GRIDPATH_MICROBENCH OFF)
endif()
if(GRIDPATH_COMMAND)
  add_subdirectory(src/apps/cli) # It comes first, so that its long compilation does not start last.
  add_subdirectory(src/apps/viewer)
endif()
# Ninja starts jobs in the order of their targets. The core's last jobs are short, so they fill the
# gaps that the long ones leave.
if(NOT GRIDPATH_CORE_ONLY)
  add_subdirectory(src/io)
  add_subdirectory(src/tools)
endif()
add_subdirectory(src/core)
add_subdirectory(src/apps/c)
# An interpreter cannot load a sanitized module.
if(GRIDPATH_PYTHON_PACKAGE AND GRIDPATH_COMMAND AND NOT GRIDPATH_SANITIZE)
  add_subdirectory(src/apps/python)
endif()
if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(src/packaging)
endif()
if(GRIDPATH_TESTS AND (GRIDPATH_COMMAND OR GRIDPATH_CORE_ONLY))
  enable_language(C)
  enable_testing()
  add_subdirectory(src/example)
  add_subdirectory(src/testing)
endif()
if(GRIDPATH_MICROBENCH)
  add_subdirectory(src/testing/microbench)
endif()
if(GRIDPATH_FUZZ)
  add_subdirectory(src/testing/fuzz)
endif()
