cmake_minimum_required(VERSION 3.22)
project(
  gridpath
  VERSION 0.1.0
  DESCRIPTION "Fast, checked pathfinding and benchmarks for grid maps"
  LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Tests and benchmarks are built by default wherever their libraries are installed.
find_package(GTest QUIET)
find_package(rapidcheck QUIET)
find_package(benchmark QUIET)
set(can_test OFF)
if(PROJECT_IS_TOP_LEVEL AND GTest_FOUND AND rapidcheck_FOUND)
  set(can_test ON)
endif()
set(can_measure OFF)
if(PROJECT_IS_TOP_LEVEL AND benchmark_FOUND)
  set(can_measure ON)
endif()
option(GRIDPATH_TESTS "Build the tests" ${can_test})
option(GRIDPATH_MICROBENCH "Build the Google Benchmark programs" ${can_measure})
option(GRIDPATH_FUZZ "Add the libFuzzer program, which needs Clang" OFF)
option(GRIDPATH_WERROR "Treat warnings as errors" OFF)
set(GRIDPATH_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

# Designated initializers leave members at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict) # It reports an impossible overlap when strings are joined.
endif()
if(GRIDPATH_WERROR)
  add_compile_options(-Werror)
endif()
if(GRIDPATH_SANITIZE)
  add_compile_options(-fsanitize=${GRIDPATH_SANITIZE} -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${GRIDPATH_SANITIZE})
endif()

add_subdirectory(src/gridpath)
add_subdirectory(src/cli)
if(GRIDPATH_TESTS)
  enable_testing()
  add_subdirectory(src/plugin)
  add_subdirectory(src/testing)
endif()
if(GRIDPATH_MICROBENCH)
  add_subdirectory(src/microbench)
endif()
if(GRIDPATH_FUZZ)
  add_subdirectory(src/fuzz)
endif()
