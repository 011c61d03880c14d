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
read_viewer_files(
  viewer_script
  data.js
  plane.js
  camera.js
  brush.js
  name_tags.js
  map_layer.js
  rule_layers.js
  search_history.js
  search_animation.js
  field_animation.js
  replay_animation.js
  player.js
  panel.js
  legend.js
  command_bar.js
  notices.js
  viewer.js
  controls.js
  pointer.js
  unit_list.js
  saved_mode.js
  map_editor.js
  engine.js
  settings.js
  live_results.js
  live_mode.js
  main.js)
configure_file(${CMAKE_CURRENT_LIST_DIR}/viewer_source.cpp.in viewer_source.cpp @ONLY)
# The generated file is kept out of the unity build, so that the linter does not read it.
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/viewer_source.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                                       COMPILE_OPTIONS $<$<CXX_COMPILER_ID:Clang>:-Wno-overlength-strings>)
