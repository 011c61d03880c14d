# The readers are compiled again with coverage for libFuzzer. The core comes along because
# algorithms' arguments and indexes are input too; most of the tools are left out.
get_target_property(core gridpath_core_objects SOURCES)
list(FILTER core EXCLUDE REGEX "/version\\.cpp$")
get_target_property(io gridpath_io_objects SOURCES)
set(tools check/checker.cpp check/plane_reference.cpp check/reference_search.cpp
          report/escape.cpp report/record_fields.cpp report/record_text.cpp
          report/record_reader.cpp report/results.cpp simulation/world.cpp simulation/world_file.cpp)
list(TRANSFORM tools PREPEND ${PROJECT_SOURCE_DIR}/src/gridpath/)

add_executable(gridpath_fuzz main.cpp targets.cpp ${core} ${io} ${tools})
gridpath_unite_by_folder(gridpath_fuzz)
target_link_libraries(gridpath_fuzz PRIVATE gridpath_settings gridpath_dependencies)
target_compile_definitions(gridpath_fuzz PRIVATE HWY_COMPILE_ONLY_STATIC)
target_compile_options(gridpath_fuzz PRIVATE -fsanitize=fuzzer)
target_link_options(gridpath_fuzz PRIVATE -fsanitize=fuzzer)
