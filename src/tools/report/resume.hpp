#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "bench/completed.hpp"
#include "bench/records.hpp"

namespace gridpath {

/// What a JSON Lines file holds of a run that is to be continued.
struct Resumption {
  Completed completed;
  /// The bytes to keep: up to the last whole record before `end`, without its line end. 0 if the
  /// run has to start afresh.
  std::size_t kept_bytes = 0;
  std::vector<std::string> warnings;
};

/// Resuming cuts the file after its last whole record, which cannot be done inside gzip.
void refuse_compressed(const std::filesystem::path& path);

/// Throws an `Error` if the file is anything but the output, whole or cut, of a run like `run`.
Resumption inspect_for_resume(const std::filesystem::path& path, const RunRecord& run);

}  // namespace gridpath
