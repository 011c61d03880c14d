# What keeps a build short.

# Files are compiled in groups, which saves reading the same headers again. Private names must
# therefore differ within a group.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

if(PROJECT_IS_TOP_LEVEL)
  find_program(GRIDPATH_CCACHE ccache)
  if(GRIDPATH_CCACHE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${GRIDPATH_CCACHE})
  endif()
  include(CheckLinkerFlag)
  check_linker_flag(CXX -fuse-ld=mold GRIDPATH_MOLD)
  if(GRIDPATH_MOLD AND NOT EMSCRIPTEN)
    add_link_options(-fuse-ld=mold)
  endif()
endif()

# Compiles a target's files in groups. Each pattern names the folders of one group, and a file joins
# the first that it matches. A file that Highway includes again for each instruction set stays alone.
function(gridpath_unite target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(folders IN LISTS ARGN)
    string(MAKE_C_IDENTIFIER ${folders} group)
    foreach(source IN LISTS sources)
      file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR}/src ${source})
      if(CMAKE_UNITY_BUILD AND path MATCHES "^[a-z]+/(${folders})/")
        list(REMOVE_ITEM sources ${source})
        file(STRINGS ${source} included_again_by_highway REGEX HWY_TARGET_INCLUDE)
        if(NOT included_again_by_highway)
          set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
        endif()
      endif()
    endforeach()
  endforeach()
endfunction()

# Sets the level of optimisation for code outside the timed searches, where -O3 costs much build time
# and gains little. Under sanitizers the code that would get -O1 runs so little that it is not
# optimised at all, and the rest keeps the build's own level.
function(gridpath_optimise target level)
  if(NOT GRIDPATH_SANITIZE)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:${level}>)
  elseif(level STREQUAL -O1)
    target_compile_options(${target} PRIVATE -O0)
  endif()
endfunction()
