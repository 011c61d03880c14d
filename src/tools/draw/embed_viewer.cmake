# Makes viewer_source.cpp from the files of viewer/, again whenever one of them changes.
function(read_viewer_files variable)
  set(joined "")
  foreach(name IN LISTS ARGN)
    set(path ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/viewer/${name})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    file(READ ${path} text)
    string(APPEND joined "${text}")
  endforeach()
  set(${variable} "${joined}" PARENT_SCOPE)
endfunction()

read_viewer_files(viewer_html page.html)
read_viewer_files(viewer_style style.css)
# scripts.txt lists the files that these pages share with the playground, in their order.
read_viewer_files(shared_scripts scripts.txt)
separate_arguments(shared_scripts UNIX_COMMAND "${shared_scripts}")
read_viewer_files(viewer_script ${shared_scripts} server.js main.js)
configure_file(${CMAKE_CURRENT_LIST_DIR}/viewer_source.cpp.in viewer_source.cpp @ONLY)
# The generated file is kept out of the unity build, so that the linter does not read it.
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/viewer_source.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                                       COMPILE_OPTIONS $<$<CXX_COMPILER_ID:Clang>:-Wno-overlength-strings>)
