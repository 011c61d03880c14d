# A test that hangs fails after this many seconds.
set(GRIDPATH_TEST_TIMEOUT 900 CACHE STRING "The seconds that one test may take")

add_test(NAME example COMMAND game)
add_test(NAME example_in_c COMMAND game_in_c)
set_tests_properties(example PROPERTIES PASS_REGULAR_EXPRESSION
                                        "cost 28.28 over 21 cells.*60,5 is occupied")
set_tests_properties(example_in_c PROPERTIES PASS_REGULAR_EXPRESSION "cost 5: 0,1 0,2 3,2 3,1")
# This program includes the second release's header, which lies beside it.
add_executable(release2_game release2/game.c)
target_link_libraries(release2_game PRIVATE gridpath::c)
add_test(NAME release2_game COMMAND release2_game)
set_tests_properties(example example_in_c release2_game PROPERTIES TIMEOUT ${GRIDPATH_TEST_TIMEOUT})
if(GRIDPATH_SANITIZE) # Clang links the C++ part of a sanitizer's runtime only into C++ programs.
  set_target_properties(game_in_c release2_game PROPERTIES LINKER_LANGUAGE CXX)
endif()
set(stored_bytes STORED_BYTES="${CMAKE_CURRENT_SOURCE_DIR}/format2")

if(GRIDPATH_CORE_ONLY)
  # GoogleTest is built from its source, so that this works for another platform too.
  find_path(GOOGLETEST_SOURCE googletest/src/gtest-all.cc PATHS /usr/src/googletest
            NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  set(gtest ${GOOGLETEST_SOURCE}/googletest)
  add_library(gridpath_gtest STATIC ${gtest}/src/gtest-all.cc ${gtest}/src/gtest_main.cc)
  target_include_directories(gridpath_gtest SYSTEM PUBLIC ${gtest}/include ${gtest})
  target_compile_options(gridpath_gtest PRIVATE -w -O0)
  file(GLOB sources CONFIGURE_DEPENDS core/*.cpp)
  file(GLOB checker CONFIGURE_DEPENDS ../tools/check/*.cpp)
  list(FILTER checker EXCLUDE REGEX "_test\\.cpp$")
  add_executable(gridpath_tests ${sources} seeds.cpp ${checker})
  target_include_directories(gridpath_tests PRIVATE .. ../tools)
  target_link_libraries(gridpath_tests PRIVATE gridpath::core gridpath_core_headers gridpath::c
                                               gridpath_gtest)
  target_compile_definitions(gridpath_tests PRIVATE ${stored_bytes})
  gridpath_optimise(gridpath_tests -Og)
  add_test(NAME core COMMAND gridpath_tests --gtest_brief)
  set_tests_properties(core PROPERTIES TIMEOUT ${GRIDPATH_TEST_TIMEOUT})
  return()
endif()

add_subdirectory(../plugin ${PROJECT_BINARY_DIR}/src/plugin)
# The first release's plugin, with its own header. scripts/try-install builds that release's example.
add_plugin(release1 release1/example.c)

find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
# The system's Python comes first, because the packages that the tests use are installed for it.
find_program(GRIDPATH_PYTHON python3 HINTS $ENV{CONDA_PREFIX}/bin /usr/bin REQUIRED)
include(GoogleTest)

# Tests sit beside their code, and are found by name so that none can be forgotten.
file(GLOB_RECURSE library_tests CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*_test.cpp)
add_executable(gridpath_tests allocations.cpp arbitrary.cpp contract.cpp fixtures.cpp seeds.cpp
                              ${library_tests})
target_link_libraries(gridpath_tests PRIVATE gridpath_internals gridpath::c GTest::gmock_main rapidcheck)
target_include_directories(gridpath_tests PRIVATE ..)
gridpath_optimise(gridpath_tests -Og)
set_target_properties(gridpath_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 14) # For two cores.
target_compile_definitions(gridpath_tests PRIVATE ${stored_bytes} EXAMPLE_PLUGIN="$<TARGET_FILE:wave>"
                                                  LYING_PLUGIN="$<TARGET_FILE:liar>")
# It replaces operator new, which must not be inlined into its callers.
set_source_files_properties(allocations.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_dependencies(gridpath_tests wave liar)
if(GRIDPATH_SANITIZE) # A sanitized program starts slowly, so each process runs many tests.
  foreach(shard RANGE 7)
    add_test(NAME library_${shard} COMMAND gridpath_tests --gtest_brief)
    set_tests_properties(library_${shard} PROPERTIES TIMEOUT ${GRIDPATH_TEST_TIMEOUT}
                         ENVIRONMENT "GTEST_TOTAL_SHARDS=8;GTEST_SHARD_INDEX=${shard}")
  endforeach()
else()
  gtest_discover_tests(gridpath_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
                       PROPERTIES TIMEOUT ${GRIDPATH_TEST_TIMEOUT})
endif()

file(GLOB_RECURSE command_tests CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*_test.py)
list(FILTER command_tests EXCLUDE REGEX /apps/js/) # scripts/try-npm runs these.
foreach(script IN LISTS command_tests)
  cmake_path(GET script STEM name)
  add_test(NAME ${name} COMMAND ${GRIDPATH_PYTHON} -B -m unittest ${script}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/src)
  set_tests_properties(
    ${name} PROPERTIES ENVIRONMENT GRIDPATH_BUILD=${PROJECT_BINARY_DIR}
                       SKIP_REGULAR_EXPRESSION "OK \\(skipped"
                       TIMEOUT ${GRIDPATH_TEST_TIMEOUT})
endforeach()
