#pragma once

#include "bench/completed.hpp"
#include "bench/listener.hpp"
#include "bench/records.hpp"

namespace gridpath {

/// Passes on the records that are not written yet, and keeps count of a run.
class Recorder {
 public:
  Recorder(BenchListener& listener, const Completed& earlier)
      : listener_(&listener), earlier_(&earlier), counts_(earlier.counts()) {}

  [[nodiscard]] BenchListener& listener() const { return *listener_; }
  [[nodiscard]] const Completed& earlier() const { return *earlier_; }
  [[nodiscard]] const EndRecord& counts() const { return counts_; }

  /// Returns false if the record was there already.
  bool record(const Record& record) {
    if (earlier_->has(record)) {
      return false;
    }
    counts_.count(record);
    listener_->on_record(record);
    return true;
  }

  void finish_work(std::size_t queries) { work_done_ += queries; }
  /// `under_way` is the part done of work that is not finished yet.
  void show_progress(std::size_t under_way = 0) const {
    listener_->on_progress(work_done_ + under_way);
  }

 private:
  BenchListener* listener_;
  const Completed* earlier_;
  EndRecord counts_;
  std::size_t work_done_ = 0;
};

}  // namespace gridpath
