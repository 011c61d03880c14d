# The module that reads and writes GeoTIFF, and converts places. It is loaded when a file needs it.

find_package(GDAL 3.4 QUIET)
if(NOT GDAL_FOUND)
  return()
endif()
add_library(gridpath_gdal MODULE band.cpp module.cpp)
target_include_directories(gridpath_gdal PRIVATE .. ../io)
target_link_libraries(gridpath_gdal PRIVATE gridpath_settings GDAL::GDAL)
set_target_properties(gridpath_gdal PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                                               INSTALL_RPATH_USE_LINK_PATH ON)
gridpath_optimise(gridpath_gdal -O2)
install(TARGETS gridpath_gdal LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR} OPTIONAL)
