find_package(CLI11 REQUIRED)
# cpp-httplib comes as a header with a CMake package, or on Debian as a library with a .pc file.
find_package(httplib CONFIG QUIET)
if(NOT httplib_FOUND)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
  add_library(httplib::httplib ALIAS PkgConfig::httplib)
elseif(NOT HTTPLIB_IS_COMPILED)
  # The server needs no TLS and no compression, whose libraries might come from another prefix.
  set_target_properties(httplib::httplib PROPERTIES INTERFACE_COMPILE_DEFINITIONS ""
                                                    INTERFACE_LINK_LIBRARIES "")
endif()

file(GLOB commands CONFIGURE_DEPENDS *.cpp view/*.cpp)
list(FILTER commands EXCLUDE REGEX "(main|manual)\\.cpp$")
add_library(gridpath_commands OBJECT ${commands})
target_link_libraries(gridpath_commands PUBLIC gridpath_internals PRIVATE CLI11::CLI11 httplib::httplib)

add_executable(gridpath main.cpp)
target_link_libraries(gridpath PRIVATE gridpath_commands)

add_executable(gridpath_write_manual manual.cpp write_manual.cpp)
target_link_libraries(gridpath_write_manual PRIVATE gridpath_commands)
foreach(target IN ITEMS gridpath_commands gridpath gridpath_write_manual)
  gridpath_optimise(${target} -O1)
endforeach()
add_custom_command(TARGET gridpath_write_manual POST_BUILD WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
                   COMMAND gridpath_write_manual gridpath.1 gridpath.bash)
add_dependencies(gridpath gridpath_write_manual) # So that building the command is enough to install.
