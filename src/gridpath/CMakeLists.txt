find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(Threads REQUIRED)
find_package(TBB REQUIRED)
find_package(ZLIB REQUIRED)
find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED) # Only its headers are used.
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
include(${PROJECT_SOURCE_DIR}/src/packaging/plain-libraries.cmake)

# How every part of the library is compiled.
add_library(gridpath_settings INTERFACE)
target_compile_options(gridpath_settings INTERFACE -fno-semantic-interposition)
# A wall costs infinity, which a game's -ffast-math would let the compiler assume away.
target_compile_options(gridpath_settings INTERFACE -fno-fast-math)
target_compile_features(gridpath_settings INTERFACE cxx_std_20)
target_include_directories(gridpath_settings INTERFACE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(gridpath_settings SYSTEM
                           INTERFACE ${CSV_INCLUDE_DIR} ${HIGHWAY_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
target_compile_definitions(gridpath_settings
                           INTERFACE "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL)")
# Highway's assertions would need its library in every unoptimised build.
target_compile_definitions(gridpath_settings INTERFACE HWY_IS_DEBUG_BUILD=0)
set(dependencies fmt::fmt PNG::PNG Threads::Threads TBB::tbb ZLIB::ZLIB ${CMAKE_DL_LIBS}
                 gridpath::csv gridpath::xxhash)
target_link_libraries(gridpath_settings INTERFACE ${dependencies} nlohmann_json::nlohmann_json)
# So that it can go into a game engine's shared library.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

add_library(
  gridpath_library STATIC
  algorithms/astar.cpp
  algorithms/bfs.cpp
  algorithms/bidirectional.cpp
  algorithms/catalog.cpp
  algorithms/choice.cpp
  algorithms/cpd/cpd.cpp
  algorithms/cpd/first_moves.cpp
  algorithms/crash/crash.cpp
  algorithms/crash/tracer.cpp
  algorithms/hpa/cluster.cpp
  algorithms/hpa/cluster_map.cpp
  algorithms/hpa/entrances.cpp
  algorithms/hpa/hpa.cpp
  algorithms/hpa/hpa_solver.cpp
  algorithms/hpa/straightener.cpp
  algorithms/hub/climb.cpp
  algorithms/hub/corner_graph.cpp
  algorithms/hub/hierarchy.cpp
  algorithms/hub/hub.cpp
  algorithms/hub/hub_solver.cpp
  algorithms/hub/label_merge.cpp
  algorithms/hub/labels.cpp
  algorithms/hub/metric.cpp
  algorithms/hub/packing.cpp
  algorithms/hub/route.cpp
  algorithms/hub/shortcut_finder.cpp
  algorithms/hub/stretches.cpp
  algorithms/hub/tables.cpp
  algorithms/index_cache.cpp
  algorithms/jps/corner_list.cpp
  algorithms/jps/jps.cpp
  algorithms/jps/jps_plus.cpp
  algorithms/jps/jump_table.cpp
  algorithms/jps/quadrant_scan.cpp
  algorithms/jps/stop_map.cpp
  algorithms/midpoint.cpp
  algorithms/online.cpp
  algorithms/plugin/library.cpp
  algorithms/plugin/plugin.cpp
  algorithms/step_search.cpp
  algorithms/theta.cpp
  check/checker.cpp
  check/reference_search.cpp
  grid/bit_matrix.cpp
  grid/extent.cpp
  grid/grid.cpp
  grid/move_graph.cpp
  grid/occupancy.cpp
  grid/path.cpp
  grid/regions.cpp
  grid/why_no_path.cpp
  pathfinder.cpp
  search/fill_cells.cpp
  search/index_file.cpp
  search/line_of_sight.cpp
  search/loop_cutter.cpp
  search/pull_taut.cpp
  search/solver.cpp
  search/successor_table.cpp)
add_library(gridpath::gridpath ALIAS gridpath_library)

add_library(
  gridpath_warm OBJECT
  bench/batch.cpp
  bench/completed.cpp
  bench/contender.cpp
  bench/examiner.cpp
  bench/index_keeper.cpp
  bench/isolated_examiner.cpp
  bench/judge.cpp
  bench/lost_time.cpp
  bench/machine.cpp
  bench/plan.cpp
  bench/replay.cpp
  bench/runner.cpp
  bench/scenario_faults.cpp
  bench/scenario_files.cpp
  bench/shards.cpp
  bench/timed_query.cpp
  bench/yardstick.cpp
  formats/cell_reader.cpp
  formats/csv_grid.cpp
  formats/csv_labels.cpp
  formats/csv_opening.cpp
  formats/csv_rows.cpp
  formats/csv_splitter.cpp
  formats/dynamic_scenario.cpp
  formats/json_map.cpp
  formats/json_reader.cpp
  formats/json_rows.cpp
  formats/json_tree.cpp
  formats/legend.cpp
  formats/line_reader.cpp
  formats/map_file.cpp
  formats/map_lookup.cpp
  formats/movingai_map.cpp
  formats/patch_script.cpp
  formats/png_map.cpp
  formats/query_text.cpp
  formats/scenario.cpp
  formats/tile_layer.cpp
  formats/tiled_map.cpp
  generate/cell_groups.cpp
  generate/landscapes.cpp
  generate/lattices.cpp
  generate/maps.cpp
  generate/patches.cpp
  generate/queries.cpp
  support/base64.cpp
  support/checksum.cpp
  support/child_process.cpp
  support/error.cpp
  support/escape.cpp
  support/file_ledger.cpp
  support/inflater.cpp
  support/input_file.cpp
  support/output_file.cpp
  support/page_array.cpp
  support/parallel.cpp
  support/png_reader.cpp
  support/png_writer.cpp
  support/text.cpp
  support/vector_level.cpp
  world/doors.cpp
  world/errand.cpp
  world/errands.cpp
  world/planner.cpp
  world/prospects.cpp
  world/repair/catalog_router.cpp
  world/repair/dstar_lite.cpp
  world/repair/dstar_router.cpp
  world/repair/lookout.cpp
  world/repair/repair_planner.cpp
  world/reserve/backlog.cpp
  world/reserve/briefing.cpp
  world/reserve/distance_table.cpp
  world/reserve/group_planner.cpp
  world/reserve/interval_search.cpp
  world/reserve/joint_search.cpp
  world/reserve/neighbours.cpp
  world/reserve/pibt.cpp
  world/reserve/reserve_planner.cpp
  world/reserve/schedule.cpp
  world/reserve/timetable.cpp
  world/route_search.cpp
  world/run_checker.cpp
  world/simulation.cpp
  world/stall_watch.cpp
  world/terrain.cpp
  world/traffic.cpp
  world/world.cpp
  world/world_file.cpp)
gridpath_optimise(gridpath_warm -O2)

add_library(
  gridpath_cold OBJECT
  draw/ink.cpp
  draw/panel.cpp
  draw/png_picture.cpp
  draw/posthoc_trace.cpp
  draw/raster.cpp
  draw/replay_page.cpp
  draw/scene.cpp
  draw/search_page.cpp
  draw/sheet.cpp
  draw/svg_picture.cpp
  draw/text_picture.cpp
  draw/viewer_page.cpp
  report/caveats.cpp
  report/comparison.cpp
  report/comparison_output.cpp
  report/csv_rows.cpp
  report/fields.cpp
  report/query_checks.cpp
  report/record_fields.cpp
  report/record_json.cpp
  report/record_reader.cpp
  report/record_writer.cpp
  report/report.cpp
  report/report_output.cpp
  report/results.cpp
  report/resume.cpp
  report/speedup.cpp
  report/summary.cpp
  report/summary_table.cpp
  report/table.cpp
  report/time_gate.cpp
  report/time_sample.cpp
  report/units.cpp)
gridpath_optimise(gridpath_cold -O1)

foreach(part IN ITEMS gridpath_library gridpath_warm gridpath_cold)
  gridpath_unite_by_folder(${part})
  target_link_libraries(${part} PRIVATE $<BUILD_INTERFACE:gridpath_settings>)
endforeach()

include(draw/embed_viewer.cmake)
target_sources(gridpath_cold PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/viewer_source.cpp)

target_sources(gridpath_library PRIVATE $<TARGET_OBJECTS:gridpath_warm>
                                        $<TARGET_OBJECTS:gridpath_cold>)
set_target_properties(gridpath_library PROPERTIES OUTPUT_NAME gridpath EXPORT_NAME gridpath)
target_compile_features(gridpath_library PUBLIC cxx_std_20)
target_include_directories(
  gridpath_library
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>
         $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/plugin>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(gridpath_library PRIVATE ${dependencies})

# For this project's own programs, which include the private headers too.
add_library(gridpath_internals INTERFACE)
target_link_libraries(gridpath_internals INTERFACE gridpath_library fmt::fmt
                                                   nlohmann_json::nlohmann_json)

set_property(
  SOURCE bench/machine.cpp
  PROPERTY COMPILE_DEFINITIONS GRIDPATH_VERSION="${PROJECT_VERSION}"
           GRIDPATH_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
