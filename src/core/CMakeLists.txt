# The core needs only the standard library, and Highway's headers if they are there.

gridpath_add_layer(core)
gridpath_unite(gridpath_core_objects algorithms api "fields|tiles" grid multiagent/crowd multiagent search
               support)
set_source_files_properties(api/version.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_DEFINITIONS GRIDPATH_VERSION="${PROJECT_VERSION}")
# In a group of files, g++'s usual limit on growth would leave the steps of searches as calls.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT GRIDPATH_SANITIZE)
  target_compile_options(gridpath_core_objects PRIVATE --param=inline-unit-growth=150)
endif()
# WebAssembly is optimised for size, except for the loops of the most common queries.
if(EMSCRIPTEN)
  set(hot astar/plain_astar jps/jps jps/jps_plus jps/quadrant_scan hub/cells/solver hub/corners/solver
          hub/corners/label_merge hub/corners/path_writer)
  list(TRANSFORM hot REPLACE .+ "algorithms/\\0.cpp")
  set_source_files_properties(${hot} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -Os)
endif()
gridpath_add_library(gridpath_core core gridpath_core_objects api/no_host.cpp)
target_include_directories(gridpath_core PRIVATE .)
