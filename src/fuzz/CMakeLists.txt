# The readers are compiled again with coverage for libFuzzer. The algorithms come along because
# their arguments and index files are input too; the rest of the library is left out.
get_target_property(sources gridpath_library SOURCES)
get_target_property(more gridpath_warm SOURCES)
list(APPEND sources ${more})
list(FILTER sources EXCLUDE REGEX "^(bench|generate|world)/|TARGET_OBJECTS")
list(APPEND sources report/fields.cpp report/record_fields.cpp report/record_reader.cpp
     report/results.cpp world/world.cpp world/world_file.cpp)
list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/src/gridpath/)

add_executable(gridpath_fuzz main.cpp targets.cpp ${sources})
gridpath_unite_by_folder(gridpath_fuzz)
target_link_libraries(gridpath_fuzz PRIVATE gridpath_settings)
target_compile_definitions(gridpath_fuzz PRIVATE HWY_COMPILE_ONLY_STATIC)
target_compile_options(gridpath_fuzz PRIVATE -fsanitize=fuzzer)
target_link_options(gridpath_fuzz PRIVATE -fsanitize=fuzzer)
