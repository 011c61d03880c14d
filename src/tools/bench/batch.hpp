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

/// This is one algorithm's part in a batch.
struct BatchAlgorithm {
  const AlgorithmChoice* choice;
  BenchCase bench_case;
  QueryRunner* runner = nullptr;
  /// The algorithm starts at this row. Earlier rows were answered before the run was resumed.
  std::size_t first_row = 0;
};

/// A batch holds the rows of one scenario that are on one map, and the algorithms to run on them.
struct Batch {
  std::filesystem::path scenario;
  std::filesystem::path map;
  const Grid* grid;
  /// The script is null for a map that never changes.
  const PatchScript* script;
  std::span<const ScenarioRow> rows;
  std::vector<BatchAlgorithm> algorithms;
  OtherReadings readings;
};

/// Times the batch's algorithms in turn, pass by pass, and verifies and records their answers.
void run_batch(const Batch& batch, const BenchSettings& settings, Recorder& recorder);

[[nodiscard]] QueryRecord make_query_record(const BenchCase& bench_case, const ScenarioRow& row,
                                            const Measurement& measurement,
                                            const Verification& verification);

/// Returns the warning for the first row of a scenario that is found to be on water.
[[nodiscard]] std::string water_warning(const std::filesystem::path& scenario,
                                        const ScenarioRow& row, const Verification& verification);

}  // namespace gridpath
