# The package in build/python, or under scikit-build-core in a wheel.

if(NOT SKBUILD)
  # The system's Python comes first, because NumPy is installed for it.
  find_program(Python_EXECUTABLE python3 HINTS $ENV{CONDA_PREFIX}/bin /usr/bin)
endif()
find_package(Python 3.10 QUIET COMPONENTS Interpreter Development.Module)
if(Python_FOUND)
  find_package(pybind11 2.10 CONFIG QUIET)
endif()
if(NOT pybind11_FOUND)
  if(SKBUILD)
    message(FATAL_ERROR "gridpath: the package needs pybind11 2.10 and Python's headers")
  endif()
  message(NOTICE "gridpath: pybind11 or Python's headers were not found, so there is no package")
  return()
endif()

set(package ${PROJECT_BINARY_DIR}/python/gridpath)
Python_add_library(gridpath_python MODULE WITH_SOABI crowds.cpp fields.cpp files.cpp finder.cpp
                   module.cpp)
target_link_libraries(gridpath_python PRIVATE gridpath_internals pybind11::headers)
target_include_directories(gridpath_python PRIVATE ..)
set_target_properties(gridpath_python PROPERTIES OUTPUT_NAME _engine CXX_VISIBILITY_PRESET hidden
                                                 LIBRARY_OUTPUT_DIRECTORY ${package})
gridpath_optimise(gridpath_python -O2)

if(SKBUILD)
  install(TARGETS gridpath_python gridpath DESTINATION gridpath COMPONENT wheel)
  install(PROGRAMS launcher.py RENAME gridpath DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT wheel)
  if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    find_program(GRIDPATH_PATCHELF patchelf REQUIRED)
    install(CODE "set(module [[$<TARGET_FILE:gridpath_python>]])
                  set(command [[$<TARGET_FILE:gridpath>]])
                  set(patchelf [[${GRIDPATH_PATCHELF}]])
                  include([[${CMAKE_CURRENT_SOURCE_DIR}/carry_libraries.cmake]])"
            COMPONENT wheel)
  endif()
  return()
endif()

set_property(TARGET gridpath_python APPEND PROPERTY BUILD_RPATH $ORIGIN/../..) # For GDAL's module.
file(GLOB entries CONFIGURE_DEPENDS gridpath/*.py gridpath/*.pyi gridpath/py.typed)
file(MAKE_DIRECTORY ${package})
foreach(entry IN LISTS entries ITEMS ${CMAKE_CURRENT_SOURCE_DIR}/gridpath/plots
                                     ${PROJECT_BINARY_DIR}/gridpath)
  cmake_path(GET entry FILENAME name)
  file(CREATE_LINK ${entry} ${package}/${name} SYMBOLIC)
endforeach()
