# Files, their formats, the cache and plugins.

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

gridpath_add_layer(io gridpath_core_headers ${libraries} nlohmann_json::nlohmann_json)
target_include_directories(gridpath_io_headers INTERFACE ${PROJECT_SOURCE_DIR}/src/plugin)
target_include_directories(
  gridpath_io_headers SYSTEM INTERFACE ${CSV_INCLUDE_DIR} ${PUGIXML_INCLUDE_DIR}
                                       ${XXHASH_INCLUDE_DIR} ${YAML_INCLUDE_DIR} ${ZSTD_INCLUDE_DIR})
gridpath_optimise(gridpath_io_objects -O2)

# The library of the tools holds this layer too, so both are made where its libraries are known.
gridpath_add_library(gridpath_io io gridpath_core_objects gridpath_io_objects)
gridpath_add_library(gridpath_tools gridpath gridpath_core_objects gridpath_io_objects
                     gridpath_tools_objects)
add_library(gridpath::tools ALIAS gridpath_tools)
set_target_properties(gridpath_tools PROPERTIES OUTPUT_NAME gridpath)
foreach(target IN ITEMS gridpath_io gridpath_tools)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/plugin>)
  target_link_libraries(${target} PRIVATE ${libraries})
endforeach()
if(NOT PROJECT_IS_TOP_LEVEL) # A game builds only the layers that it links.
  set_target_properties(gridpath_io gridpath_tools gridpath_io_objects PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
