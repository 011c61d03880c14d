#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "algorithms/choice.hpp"
#include "bench/examiner.hpp"
#include "bench/judge.hpp"
#include "bench/recorder.hpp"
#include "bench/records.hpp"
#include "bench/settings.hpp"
#include "formats/patch_script.hpp"
#include "formats/scenario.hpp"
#include "grid/grid.hpp"

namespace gridpath {

/// An algorithm that takes part in a batch.
struct Entrant {
  const AlgorithmChoice* choice;
  Subject subject;
  Examiner* examiner = nullptr;
  /// A resumed run starts here.
  std::size_t first_row = 0;
};

/// One scenario's rows on one map.
struct Batch {
  std::filesystem::path scenario;
  std::filesystem::path map;
  const Grid* grid;
  /// Null for a map that never changes.
  const PatchScript* script;
  std::span<const ScenarioRow> rows;
  std::vector<Entrant> entrants;
  OtherReadings readings;
};

/// Times the entrants in turn, pass by pass, and records and judges their answers.
void run_batch(const Batch& batch, const BenchSettings& settings, Recorder& recorder);

}  // namespace gridpath
