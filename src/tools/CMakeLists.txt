# Benchmarks, checks, reports, pictures, generators and simulations.

gridpath_add_layer(tools gridpath_io_headers)
gridpath_unite(gridpath_tools_objects "draw|report" "bench|check|generate|simulate")
gridpath_optimise(gridpath_tools_objects -O2)
include(draw/embed_viewer.cmake)
target_sources(gridpath_tools_objects PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/viewer_source.cpp)
set_source_files_properties(
  bench/machine.cpp
  PROPERTIES COMPILE_DEFINITIONS GRIDPATH_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
if(NOT PROJECT_IS_TOP_LEVEL)
  set_target_properties(gridpath_tools_objects PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

# This project's own programs link this target, with which they may include private headers.
add_library(gridpath_internals INTERFACE)
target_link_libraries(gridpath_internals INTERFACE gridpath_tools gridpath_tools_headers)
