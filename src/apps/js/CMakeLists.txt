# The engine of the JavaScript package. scripts/build-npm compiles it with Emscripten. Any other
# build only lists its files, for clang-tidy.
file(GLOB sources CONFIGURE_DEPENDS engine/*.cpp)
add_executable(gridpath_engine ${sources} ../c/errors.cpp)
target_include_directories(gridpath_engine PRIVATE ..)
target_link_libraries(gridpath_engine PRIVATE gridpath_settings gridpath_core_headers gridpath::core)
if(NOT EMSCRIPTEN)
  set_target_properties(gridpath_engine PROPERTIES EXCLUDE_FROM_ALL ON)
  return()
endif()

# The module needs no script of Emscripten's. Its memory stops at 2 GB, so that every address is a
# positive number in JavaScript.
set_target_properties(gridpath_engine PROPERTIES SUFFIX .wasm)
target_link_options(gridpath_engine PRIVATE --no-entry -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB
                                            -sINITIAL_HEAP=1MB -sSTACK_SIZE=1MB)
# Above -O1 the link would run Binaryen with flags that conda-forge's build of it lacks, so that runs
# as a step of its own. Functions with like names compress better side by side.
target_link_options(gridpath_engine PRIVATE -O1 --profiling-funcs LINKER:--lto-O2)
set(features simd exception-handling bulk-memory nontrapping-float-to-int sign-ext mutable-globals
             multivalue reference-types)
list(TRANSFORM features PREPEND --enable-)
add_custom_command(
  TARGET gridpath_engine POST_BUILD WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
  COMMAND wasm-opt ${features} -Os --reorder-functions-by-name --strip-debug gridpath_engine.wasm -o engine.wasm
  COMMAND zopfli engine.wasm)
