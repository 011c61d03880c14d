#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "bench/records.hpp"
#include "files/file_error.hpp"

namespace gridpath {

/// An answer whose verdict is not `ok`, with what it takes to ask the query again.
struct Failure {
  const QueryRecord& record;
  /// The algorithm as typed. Empty if gridpath cannot run it.
  std::string choice;
  const std::filesystem::path& map;
  /// Its line in the scenario, or in the file of paths.
  Place place;
};

/// Hears what a run does, always on the thread that started the run.
class BenchListener {
 public:
  virtual ~BenchListener() = default;
  virtual void on_warning(std::string_view message) = 0;
  /// Comes while an index is being built.
  virtual void on_building(const Subject& subject, double fraction) = 0;
  virtual void on_record(const Record& record) = 0;
  virtual void on_failure(const Failure& failure) = 0;
  /// Comes several times a second; a good moment to flush. `done` counts up to the plan's work.
  virtual void on_progress(std::size_t done) = 0;
};

}  // namespace gridpath
