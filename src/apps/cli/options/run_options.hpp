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

/// `--every` and `--buckets`.
[[nodiscard]] std::vector<Option> selection_options(BenchSettings& settings);

/// The options of the commands whose long runs write records.
struct RunOptions {
  std::optional<BenchFormat> format;
  std::filesystem::path output = "-";
  Shard shard;
  bool resume = false;

  [[nodiscard]] std::vector<Option> options(std::string shard_help);
  /// Throws an `Error` if it cannot be resumed as asked.
  [[nodiscard]] BenchTarget target(bool has_instances = false) const;
  /// The machine, the command, the rules and the shard.
  [[nodiscard]] RunRecord describe(const Words& words, const MapOptions& map_options) const;
  /// Starts the output, and returns what an earlier run has left in it.
  [[nodiscard]] Resumption begin(const RunRecord& run, BenchOutput& bench_output) const;
};

}  // namespace gridpath::cli
