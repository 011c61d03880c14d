foreach(package IN ITEMS fmt nlohmann_json PNG TBB Threads ZLIB)
  find_package(${package} REQUIRED)
endforeach()
include(${PROJECT_SOURCE_DIR}/src/packaging/plain-libraries.cmake)

# The readers are compiled again with coverage for libFuzzer. The algorithms come along because
# their arguments and index files are input too; the rest of the library is left out.
get_target_property(sources gridpath_library SOURCES)
list(FILTER sources EXCLUDE REGEX "^(bench|draw|generate|report|world)/|viewer_source")
list(APPEND sources report/fields.cpp report/record_fields.cpp report/record_reader.cpp
     report/results.cpp world/world.cpp world/world_file.cpp)
list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/src/gridpath/)

add_executable(gridpath_fuzz main.cpp targets.cpp ${sources})
gridpath_unite_by_folder(gridpath_fuzz)
foreach(property IN ITEMS COMPILE_DEFINITIONS COMPILE_FEATURES INCLUDE_DIRECTORIES LINK_LIBRARIES)
  get_target_property(value gridpath_library ${property})
  set_property(TARGET gridpath_fuzz PROPERTY ${property} ${value})
endforeach()
target_compile_definitions(gridpath_fuzz PRIVATE HWY_COMPILE_ONLY_STATIC)
target_compile_options(gridpath_fuzz PRIVATE -fsanitize=fuzzer)
target_link_options(gridpath_fuzz PRIVATE -fsanitize=fuzzer)
