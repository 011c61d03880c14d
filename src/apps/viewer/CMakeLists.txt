# The server behind `gridpath view`.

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

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(gridpath_viewer OBJECT ${sources})
target_include_directories(gridpath_viewer PRIVATE ..)
target_link_libraries(gridpath_viewer PRIVATE gridpath_internals httplib::httplib)
gridpath_optimise(gridpath_viewer -O1)
