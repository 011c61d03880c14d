# What the layers core, io and tools have in common. Each layer's folder is on the include path only
# of the targets above it, so an include that runs up does not compile.

find_package(Threads REQUIRED)
# The libraries can then go into a game engine's shared library.
if(NOT EMSCRIPTEN)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()

add_library(gridpath_settings INTERFACE)
target_compile_features(gridpath_settings INTERFACE cxx_std_20)
target_include_directories(gridpath_settings INTERFACE ${PROJECT_SOURCE_DIR}/src/include)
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

# Compiles all sources under the current folder into gridpath_NAME_objects. A target that links
# gridpath_NAME_headers may include this layer's private headers, and those of the targets that
# follow the name.
function(gridpath_add_layer name)
  add_library(gridpath_${name}_headers INTERFACE)
  target_include_directories(gridpath_${name}_headers INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(gridpath_${name}_headers INTERFACE ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "(_test|/no_host)\\.cpp$")
  add_library(gridpath_${name}_objects OBJECT ${sources})
  target_link_libraries(gridpath_${name}_objects PRIVATE gridpath_${name}_headers gridpath_settings)
endfunction()

# Makes the library gridpath::NAME for users, from a layer's objects and those of the layers below.
function(gridpath_add_library target name)
  list(TRANSFORM ARGN REPLACE "^gridpath_.*" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE sources)
  add_library(${target} STATIC ${sources})
  add_library(gridpath::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} UNITY_BUILD OFF)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/include>
                                              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:gridpath_settings> Threads::Threads)
endfunction()
