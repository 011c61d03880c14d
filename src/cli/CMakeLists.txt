find_package(CLI11 REQUIRED)

add_executable(
  gridpath
  bench.cpp
  bench_output.cpp
  check.cpp
  check_result.cpp
  compare.cpp
  console.cpp
  convert.cpp
  draw.cpp
  generate.cpp
  list.cpp
  main.cpp
  map_options.cpp
  parser.cpp
  picture_output.cpp
  progress_bar.cpp
  report.cpp
  search_options.cpp
  search_pictures.cpp
  simulate.cpp
  simulate_result.cpp
  solve.cpp
  solve_result.cpp
  solver_set.cpp
  world_options.cpp)
target_link_libraries(gridpath PRIVATE gridpath::gridpath CLI11::CLI11)
