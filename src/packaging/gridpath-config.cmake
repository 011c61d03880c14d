include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/gridpath-core-targets.cmake)

# The other layers are static too, so a program that links them needs what they link.
if(EXISTS ${CMAKE_CURRENT_LIST_DIR}/gridpath-targets.cmake
   AND NOT "${gridpath_FIND_COMPONENTS}" MATCHES "^(core|c|core;c|c;core)$")
  find_dependency(fmt)
  find_dependency(JPEG)
  find_dependency(PNG)
  find_dependency(ZLIB)
  include(${CMAKE_CURRENT_LIST_DIR}/plain-libraries.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/gridpath-targets.cmake)
  if(NOT TARGET gridpath::tools)
    add_library(gridpath::tools ALIAS gridpath::gridpath)
  endif()
endif()
