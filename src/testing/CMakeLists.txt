find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
# The system's Python comes first, because the packages that the tests use are installed for it.
find_program(GRIDPATH_PYTHON python3 HINTS $ENV{CONDA_PREFIX}/bin /usr/bin REQUIRED)
include(GoogleTest)

# Tests sit beside their code, and are found by name so that none can be forgotten.
file(GLOB_RECURSE library_tests CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*_test.cpp)
add_executable(gridpath_tests allocations.cpp arbitrary.cpp contract.cpp fixtures.cpp seeds.cpp
                              ${library_tests})
target_link_libraries(gridpath_tests PRIVATE gridpath_internals GTest::gmock_main rapidcheck)
gridpath_optimise(gridpath_tests -Og)
set_target_properties(gridpath_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 14) # For two cores.
target_compile_definitions(gridpath_tests PRIVATE EXAMPLE_PLUGIN="$<TARGET_FILE:wave>"
                                                  LYING_PLUGIN="$<TARGET_FILE:liar>")
# It replaces operator new, which must not be inlined into its callers.
set_source_files_properties(allocations.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_dependencies(gridpath_tests wave liar)
gtest_discover_tests(gridpath_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)

file(GLOB_RECURSE command_tests CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*_test.py)
foreach(script IN LISTS command_tests)
  cmake_path(GET script STEM name)
  add_test(NAME ${name} COMMAND ${GRIDPATH_PYTHON} -B -m unittest ${script}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/src)
  set_tests_properties(
    ${name} PROPERTIES ENVIRONMENT GRIDPATH_BUILD=${PROJECT_BINARY_DIR}
                       SKIP_REGULAR_EXPRESSION "OK \\(skipped")
endforeach()
