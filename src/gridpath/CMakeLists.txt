# Three layers, each a set of folders. Each library holds the layers below it too.

# Compiles the sources of some folders.
function(gridpath_add_objects target)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  list(FILTER sources EXCLUDE REGEX "(_test|/no_host)\\.cpp$")
  add_library(${target} OBJECT ${sources})
  gridpath_unite_by_folder(${target})
  target_link_libraries(${target} PRIVATE gridpath_settings)
endfunction()

function(gridpath_add_library target name)
  list(TRANSFORM ARGN REPLACE "^gridpath_.*" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE sources)
  add_library(${target} STATIC ${sources})
  add_library(gridpath::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} UNITY_BUILD OFF)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>
                                              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:gridpath_settings> Threads::Threads)
endfunction()

find_package(Threads REQUIRED)
# So that it can go into a game engine's shared library.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

add_library(gridpath_settings INTERFACE)
target_compile_features(gridpath_settings INTERFACE cxx_std_20)
target_include_directories(gridpath_settings INTERFACE ${PROJECT_SOURCE_DIR}/src)
# A wall costs infinity, which a game's fast maths would let the compiler assume away.
if(MSVC)
  target_compile_options(gridpath_settings INTERFACE /fp:precise /utf-8 /bigobj)
else()
  target_compile_options(gridpath_settings INTERFACE -fno-fast-math
                                                     $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
endif()

gridpath_add_objects(gridpath_core_objects algorithms crowds engine fields grid search support world)
# In a group of files, g++'s usual limit on growth leaves the steps of searches as calls.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT GRIDPATH_SANITIZE)
  target_compile_options(gridpath_core_objects PRIVATE --param=inline-unit-growth=150)
endif()
gridpath_add_library(gridpath_core core gridpath_core_objects engine/no_host.cpp)

if(GRIDPATH_HIGHWAY)
  find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h) # Only its headers are used.
endif()
if(GRIDPATH_HIGHWAY AND HIGHWAY_INCLUDE_DIR)
  target_include_directories(gridpath_settings SYSTEM INTERFACE ${HIGHWAY_INCLUDE_DIR})
  # Highway's assertions would need its library in every unoptimised build.
  target_compile_definitions(gridpath_settings INTERFACE GRIDPATH_HIGHWAY HWY_IS_DEBUG_BUILD=0
                                                         "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL)")
elseif(GRIDPATH_HIGHWAY)
  message(NOTICE "gridpath: Highway was not found, so searches use no vector instructions")
endif()

if(GRIDPATH_CORE_ONLY)
  return()
endif()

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
  PROPERTY COMPILE_DEFINITIONS GRIDPATH_VERSION="${PROJECT_VERSION}"
           GRIDPATH_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")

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
