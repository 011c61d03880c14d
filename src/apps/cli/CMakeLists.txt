find_package(CLI11 REQUIRED)

file(GLOB_RECURSE commands CONFIGURE_DEPENDS *.cpp)
list(FILTER commands EXCLUDE REGEX "(main|manual)\\.cpp$")
add_library(gridpath_commands OBJECT ${commands})
target_link_libraries(gridpath_commands PUBLIC gridpath_internals PRIVATE CLI11::CLI11)
target_include_directories(gridpath_commands PUBLIC ..)

add_executable(gridpath main.cpp)
target_link_libraries(gridpath PRIVATE gridpath_commands gridpath_viewer)
# These paths lead to the module for GDAL.
file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_property(TARGET gridpath APPEND PROPERTY BUILD_RPATH $ORIGIN)
set_property(TARGET gridpath APPEND PROPERTY INSTALL_RPATH $ORIGIN/${to_libraries})

add_executable(gridpath_write_manual manual.cpp write_manual.cpp)
target_link_libraries(gridpath_write_manual PRIVATE gridpath_commands gridpath_viewer)
foreach(target IN ITEMS gridpath_commands gridpath gridpath_write_manual)
  gridpath_optimise(${target} -O1)
endforeach()
add_custom_command(TARGET gridpath_write_manual POST_BUILD WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
                   COMMAND gridpath_write_manual gridpath.1 gridpath.bash)
add_dependencies(gridpath gridpath_write_manual) # So that building the command is enough to install.
