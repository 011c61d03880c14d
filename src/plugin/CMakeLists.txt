# A plugin needs nothing from gridpath but the header in this folder.
function(add_plugin name)
  add_library(${name} MODULE ${ARGN})
  target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  set_target_properties(
    ${name} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/plugins
                       UNITY_BUILD OFF CXX_STANDARD 17 CXX_VISIBILITY_PRESET hidden)
endfunction()

add_plugin(wave example.c)

add_plugin(gppc_entry gppc_adapter.cpp samples/Entry.cpp)
target_include_directories(gppc_entry PRIVATE samples)

add_plugin(gppc_dynamic_entry gppc_adapter.cpp samples/dynamic/Entry.cpp)
target_include_directories(gppc_dynamic_entry PRIVATE samples/dynamic)
target_compile_definitions(gppc_dynamic_entry PRIVATE GRIDPATH_GPPC_DYNAMIC)

add_plugin(changing samples/changing.cpp)
add_plugin(liar samples/liar.cpp)
add_plugin(slowed samples/slowed.c)
add_plugin(no_plugin samples/Entry.cpp)
