# Three layers, each a set of folders. Each library holds the layers below it too.

# Compiles the sources of some folders.
function(gridpath_add_objects target)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  list(FILTER sources EXCLUDE REGEX "(_test|/no_host)\\.cpp$")
  add_library(${target} OBJECT ${sources})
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
# A wall costs infinity, which a game's fast maths would let the compiler assume away. A fused
# multiply-add rounds differently, so processors that have one would break ties in another way.
if(MSVC)
  target_compile_options(gridpath_settings INTERFACE /fp:precise /utf-8 /bigobj)
else()
  target_compile_options(gridpath_settings INTERFACE -fno-fast-math -ffp-contract=off
                                                     $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
endif()

if(GRIDPATH_HIGHWAY)
  find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h) # Only its headers are used.
endif()
if(GRIDPATH_HIGHWAY AND HIGHWAY_INCLUDE_DIR)
  target_include_directories(gridpath_settings SYSTEM INTERFACE ${HIGHWAY_INCLUDE_DIR})
  # Highway's assertions would need its library in every unoptimised build.
  target_compile_definitions(
    gridpath_settings INTERFACE GRIDPATH_HIGHWAY HWY_IS_DEBUG_BUILD=0
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
elseif(GRIDPATH_HIGHWAY)
  message(NOTICE "gridpath: Highway was not found, so searches use no vector instructions")
endif()

# Ninja starts jobs in the order of their targets. The core's end in short ones, which fill the gaps
# that the long ones leave.
if(NOT GRIDPATH_CORE_ONLY)
  include(io_and_tools.cmake)
endif()

gridpath_add_objects(gridpath_core_objects algorithms crowds engine fields grid search support world)
gridpath_unite_by_folder(gridpath_core_objects)
set_source_files_properties(engine/version.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_DEFINITIONS GRIDPATH_VERSION="${PROJECT_VERSION}")
# In a group of files, g++'s usual limit on growth leaves the steps of searches as calls.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT GRIDPATH_SANITIZE)
  target_compile_options(gridpath_core_objects PRIVATE --param=inline-unit-growth=150)
endif()
gridpath_add_library(gridpath_core core gridpath_core_objects engine/no_host.cpp)
