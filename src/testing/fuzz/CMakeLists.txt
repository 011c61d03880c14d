# The fuzzer shares the objects of a sanitized build. The readers in the io layer get all of
# libFuzzer's coverage. The other layers only count their branches, since tracing their comparisons
# too would slow every test.
target_compile_options(gridpath_io_objects PRIVATE -fsanitize=fuzzer-no-link)
foreach(target IN ITEMS gridpath_core_objects gridpath_tools_objects)
  target_compile_options(${target} PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
endforeach()

add_executable(gridpath_fuzz main.cpp targets.cpp)
target_include_directories(gridpath_fuzz PRIVATE ../..)
target_link_libraries(gridpath_fuzz PRIVATE gridpath_internals gridpath_settings)
target_compile_options(gridpath_fuzz PRIVATE -fsanitize=fuzzer)
target_link_options(gridpath_fuzz PRIVATE -fsanitize=fuzzer)
