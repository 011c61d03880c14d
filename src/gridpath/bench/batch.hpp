#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "gridpath/algorithms/choice.hpp"
#include "gridpath/bench/examiner.hpp"
#include "gridpath/bench/judge.hpp"
#include "gridpath/bench/recorder.hpp"
#include "gridpath/bench/records.hpp"
#include "gridpath/bench/settings.hpp"
#include "gridpath/formats/patch_script.hpp"
#include "gridpath/formats/scenario.hpp"
#include "gridpath/grid/grid.hpp"

namespace gridpath {

/// An algorithm that takes part in a batch.
struct Entrant {
  const Choice* choice;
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
