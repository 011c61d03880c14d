# The fuzzer shares the objects of a sanitized build. The readers of files get libFuzzer's coverage:
# all of the io layer, and the few in the tools, which are compiled again here.
target_compile_options(gridpath_io_objects PRIVATE -fsanitize=fuzzer-no-link)
# The core only counts its branches, since tracing its comparisons too would slow every test.
target_compile_options(gridpath_core_objects PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
file(GLOB tools CONFIGURE_DEPENDS ../../tools/check/*.cpp)
list(FILTER tools EXCLUDE REGEX "_test\\.cpp$")
foreach(reader IN ITEMS report/escape report/record_fields report/record_reader report/results
                        simulate/world simulate/world_file)
  list(APPEND tools ${PROJECT_SOURCE_DIR}/src/tools/${reader}.cpp)
endforeach()

add_executable(gridpath_fuzz main.cpp targets.cpp ${tools})
target_include_directories(gridpath_fuzz PRIVATE ../..)
target_link_libraries(gridpath_fuzz PRIVATE gridpath_io gridpath_tools_headers gridpath_settings)
target_compile_options(gridpath_fuzz PRIVATE -fsanitize=fuzzer)
target_link_options(gridpath_fuzz PRIVATE -fsanitize=fuzzer)
