#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "bench/recorder.hpp"
#include "bench/records.hpp"

namespace gridpath {

/// This holds what a JSON Lines file has of a run that is to be continued.
struct Resumption {
  CompletedRecords completed;
  /// The file is kept up to this byte: the end of the last whole record before `end`, without its
  /// line end. It is 0 if the run has to start afresh.
  std::size_t kept_bytes = 0;
  std::vector<std::string> warnings;
};

/// Throws an `Error` for a gzip file, which cannot be cut after its last whole record to resume.
void refuse_compressed(const std::filesystem::path& path);

/// Reads what is done. Throws an `Error` unless the file is the whole or cut output of a like run.
Resumption inspect_for_resume(const std::filesystem::path& path, const RunRecord& run);

}  // namespace gridpath
