#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "bench/settings.hpp"
#include "cli/options/map_options.hpp"
#include "cli/output/bench_output.hpp"
#include "report/resume.hpp"

namespace gridpath::cli {

/// Returns the options `--every` and `--buckets`, which select rows of a scenario.
[[nodiscard]] std::vector<Option> selection_options(BenchSettings& settings);

/// This holds the options of the commands that write records: `bench`, `mapf` and `validate`.
struct RunOptions {
  std::optional<BenchFormat> format;
  std::filesystem::path output = "-";
  Shard shard;
  bool resume = false;

  [[nodiscard]] std::vector<Option> options(std::string shard_help);
  /// Returns where the records go. Throws an `Error` if --resume cannot continue that output.
  [[nodiscard]] BenchTarget target(bool has_instances = false) const;
  /// Returns a run record with the machine, the command, the rules and the shard filled in.
  [[nodiscard]] RunRecord describe(const Words& words, const MapOptions& map_options) const;
  /// Starts the output. With --resume, returns what an earlier run has already written to it.
  [[nodiscard]] Resumption begin(const RunRecord& run, BenchOutput& bench_output) const;
};

}  // namespace gridpath::cli
