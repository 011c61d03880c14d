#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "bench/recorder.hpp"
#include "bench/records.hpp"

namespace gridpath {

/// This describes what an interrupted benchmark has already written to its JSON Lines file.
struct Resumption {
  CompletedRecords completed;
  /// This many bytes of the file are kept: up to the last whole record other than an `EndRecord`,
  /// without its line end. It is 0 if the run has to start afresh.
  std::size_t kept_bytes = 0;
  std::vector<std::string> warnings;
};

/// Throws an `Error` for a gzip file, which cannot be cut after its last whole record to resume.
void refuse_compressed(const std::filesystem::path& path);

/// Reads the records of an interrupted run. Throws an `Error` if its settings differ from `run`.
Resumption inspect_for_resume(const std::filesystem::path& path, const RunRecord& run);

}  // namespace gridpath
