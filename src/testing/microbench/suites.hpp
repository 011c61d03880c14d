#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "grid/grid.hpp"

namespace gridpath::microbench {

/// This holds a map and an evenly spaced sample of its scenario's queries.
struct Workload {
  std::string name;
  std::filesystem::path map;
  Grid grid;
  std::vector<Query> queries;
};

// Each function below registers a group of benchmarks. A workload must outlive the run.
void add_algorithms(const Workload& workload);
void add_edits(const Workload& workload);
void add_odd_cells(const Workload& workload);
void add_crowds(const Workload& workload);
void add_fields(const Workload& workload);
void add_links(const Workload& workload);
void add_loading(const Workload& workload);
void add_open_lists();
void add_strategy_game();

}  // namespace gridpath::microbench
