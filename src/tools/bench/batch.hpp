#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "algorithms/choice.hpp"
#include "bench/query_runner.hpp"
#include "bench/recorder.hpp"
#include "bench/records.hpp"
#include "bench/settings.hpp"
#include "bench/verifier.hpp"
#include "formats/queries/patch_script.hpp"
#include "formats/queries/scenario.hpp"
#include "grid/grid.hpp"

namespace gridpath {

/// This holds what is needed to time one algorithm on the queries of a `Batch`.
struct BatchAlgorithm {
  const AlgorithmChoice* choice;
  BenchCase bench_case;
  QueryRunner* runner = nullptr;
  /// This indexes the first query to run. Earlier ones were answered before the run was resumed.
  std::size_t first_row = 0;
};

/// A batch holds one scenario's queries on one map, and the algorithms to run on them.
struct Batch {
  std::filesystem::path scenario;
  std::filesystem::path map;
  const Grid* grid;
  /// This lists the changes to the map between queries. It is null if the map never changes.
  const PatchScript* script;
  std::span<const ScenarioRow> rows;
  std::vector<BatchAlgorithm> algorithms;
  OtherMapReadings readings;
};

/// Times the algorithms in turn, once for each repetition, and verifies and records their answers.
void run_batch(const Batch& batch, const BenchSettings& settings, Recorder& recorder);

[[nodiscard]] QueryRecord make_query_record(const BenchCase& bench_case, const ScenarioRow& row,
                                            const Measurement& measurement,
                                            const Verification& verification);

/// Returns a warning that the query in `row` counts as blocked, as its ends are on water cells.
[[nodiscard]] std::string water_warning(const std::filesystem::path& scenario,
                                        const ScenarioRow& row, const Verification& verification);

}  // namespace gridpath
