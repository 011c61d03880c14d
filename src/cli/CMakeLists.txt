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
  generate.cpp
  list.cpp
  main.cpp
  map_options.cpp
  parser.cpp
  progress_bar.cpp
  report.cpp
  search_options.cpp
  solve.cpp
  solve_result.cpp
  solver_set.cpp)
target_link_libraries(gridpath PRIVATE gridpath::gridpath CLI11::CLI11)
