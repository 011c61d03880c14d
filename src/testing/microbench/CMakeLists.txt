find_package(benchmark REQUIRED)

add_executable(gridpath_microbench algorithms.cpp crowds.cpp edits.cpp fields.cpp links.cpp loading.cpp main.cpp
                                   odd_cells.cpp open_lists.cpp strategy_game.cpp)
target_link_libraries(gridpath_microbench PRIVATE gridpath_internals benchmark::benchmark)
target_include_directories(gridpath_microbench PRIVATE ../..)
target_compile_definitions(gridpath_microbench
                           PRIVATE BUNDLED_SCENARIOS="${PROJECT_SOURCE_DIR}/scenarios")

# It uses only the public headers, so it can be built against another release too.
add_executable(gridpath_worst_calls worst_calls.cpp)
target_link_libraries(gridpath_worst_calls PRIVATE gridpath::core benchmark::benchmark)
gridpath_optimise(gridpath_worst_calls -O1)
