#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "bench/records.hpp"
#include "files/file_error.hpp"

namespace gridpath {

/// This remembers which records an interrupted run has already written.
class CompletedRecords {
 public:
  void add(const Record& record);

  [[nodiscard]] bool has(const Record& record) const;
  [[nodiscard]] const EndRecord& counts() const { return counts_; }

 private:
  /// A key is a record's type, as an index in `Record`, and its scenario, map and algorithm names.
  using Key = std::pair<std::size_t, BenchCase>;

  /// This holds the sorted query ids, pass numbers or agent counts of the records already written.
  std::map<Key, std::vector<std::size_t>> numbers_;
  EndRecord counts_;
};

/// This is an answer whose verdict is not `ok`, with all that is needed to run its query again.
struct Failure {
  const QueryRecord& record;
  /// This is the algorithm as the user typed it, or empty if another program gave the answer.
  std::string choice;
  const std::filesystem::path& map;
  /// The place is the query's line in the scenario, or the answer's line in the file of paths.
  Place place;
};

/// This receives a benchmark's results and progress, always on the thread that started it.
class BenchListener {
 public:
  virtual ~BenchListener() = default;
  virtual void on_warning(std::string_view message) = 0;
  /// This is called while an index is being built, with the `fraction` of it that is done.
  virtual void on_building(const BenchCase& bench_case, double fraction) = 0;
  virtual void on_record(const Record& record) = 0;
  virtual void on_failure(const Failure& failure) = 0;
  /// This is called several times a second, at moments that are good for flushing output. `done`
  /// counts the searches timed so far, out of `Plan::total_work`.
  virtual void on_progress(std::size_t done) = 0;
};

/// This counts a benchmark's progress, and forwards its records unless an earlier run wrote them.
class Recorder {
 public:
  Recorder(BenchListener& listener, const CompletedRecords& earlier)
      : listener_(&listener), earlier_(&earlier), counts_(earlier.counts()) {}

  [[nodiscard]] BenchListener& listener() const { return *listener_; }
  [[nodiscard]] const CompletedRecords& earlier() const { return *earlier_; }
  [[nodiscard]] const EndRecord& counts() const { return counts_; }

  /// Gives the record to the listener, or returns false if it was written before the run resumed.
  bool record(const Record& record) {
    if (earlier_->has(record)) {
      return false;
    }
    counts_.count(record);
    listener_->on_record(record);
    return true;
  }

  void finish_work(std::size_t queries) { work_done_ += queries; }
  /// Tells the listener how many queries are done: those given to `finish_work`, plus `under_way`.
  void show_progress(std::size_t under_way = 0) const {
    listener_->on_progress(work_done_ + under_way);
  }

 private:
  BenchListener* listener_;
  const CompletedRecords* earlier_;
  EndRecord counts_;
  std::size_t work_done_ = 0;
};

}  // namespace gridpath
