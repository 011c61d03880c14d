# The two layers above the core, which need other libraries.

find_package(fmt REQUIRED)
find_package(JPEG REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_path(PUGIXML_INCLUDE_DIR pugixml.hpp REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(YAML_INCLUDE_DIR yaml-cpp/yaml.h REQUIRED)
find_path(ZSTD_INCLUDE_DIR zstd.h REQUIRED)
include(${PROJECT_SOURCE_DIR}/src/packaging/plain-libraries.cmake)
set(libraries fmt::fmt JPEG::JPEG PNG::PNG ZLIB::ZLIB ${CMAKE_DL_LIBS} gridpath::csv
              gridpath::pugixml gridpath::xxhash gridpath::yaml-cpp gridpath::zstd)
add_library(gridpath_dependencies INTERFACE)
target_include_directories(
  gridpath_dependencies SYSTEM INTERFACE ${CSV_INCLUDE_DIR} ${PUGIXML_INCLUDE_DIR}
                                         ${XXHASH_INCLUDE_DIR} ${YAML_INCLUDE_DIR} ${ZSTD_INCLUDE_DIR})
target_link_libraries(gridpath_dependencies INTERFACE ${libraries} nlohmann_json::nlohmann_json)

gridpath_add_objects(gridpath_io_objects files formats host)
gridpath_add_objects(gridpath_run_objects bench check generate simulation)
gridpath_add_objects(gridpath_output_objects draw report)
foreach(part IN ITEMS io run output)
  target_link_libraries(gridpath_${part}_objects PRIVATE gridpath_dependencies)
endforeach()
gridpath_optimise(gridpath_io_objects -O2)
gridpath_optimise(gridpath_run_objects -O2)
gridpath_optimise(gridpath_output_objects -O1)
include(draw/embed_viewer.cmake)
target_sources(gridpath_output_objects PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/viewer_source.cpp)
set_property(
  SOURCE bench/machine.cpp
  PROPERTY COMPILE_DEFINITIONS GRIDPATH_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")

gridpath_add_library(gridpath_io io gridpath_core_objects gridpath_io_objects)
gridpath_add_library(gridpath_tools gridpath gridpath_core_objects gridpath_io_objects
                     gridpath_run_objects gridpath_output_objects)
add_library(gridpath::tools ALIAS gridpath_tools)
set_target_properties(gridpath_tools PROPERTIES OUTPUT_NAME gridpath)
foreach(target IN ITEMS gridpath_io gridpath_tools)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/plugin>)
  target_link_libraries(${target} PRIVATE ${libraries})
endforeach()
if(NOT PROJECT_IS_TOP_LEVEL) # A game builds only the layers that it links.
  set_target_properties(gridpath_io gridpath_tools gridpath_io_objects gridpath_run_objects
                        gridpath_output_objects PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

# For this project's own programs, which include the private headers too.
add_library(gridpath_internals INTERFACE)
target_link_libraries(gridpath_internals INTERFACE gridpath_tools fmt::fmt
                                                   nlohmann_json::nlohmann_json)
