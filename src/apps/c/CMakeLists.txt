add_library(gridpath_c SHARED crowd.cpp errors.cpp field.cpp finder.cpp search.cpp)
add_library(gridpath::c ALIAS gridpath_c)
target_link_libraries(gridpath_c PRIVATE $<BUILD_INTERFACE:gridpath_settings> gridpath::core)
target_include_directories(
  gridpath_c PRIVATE .. INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/include>
                                  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(gridpath_c PROPERTIES EXPORT_NAME c SOVERSION 1 DEFINE_SYMBOL GRIDPATH_EXPORTS)
gridpath_optimise(gridpath_c -O1)
if(NOT PROJECT_IS_TOP_LEVEL)
  set_target_properties(gridpath_c PROPERTIES EXCLUDE_FROM_ALL ON) # Until something links it.
endif()

# It exports only the C functions. Hidden visibility would not hide the standard templates.
if(APPLE)
  target_link_options(gridpath_c PRIVATE "LINKER:-exported_symbol,_gridpath_*")
elseif(MINGW)
  target_link_options(gridpath_c PRIVATE -static) # One file to ship.
elseif(NOT WIN32)
  target_link_options(gridpath_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()
