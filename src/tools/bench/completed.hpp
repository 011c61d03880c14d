#pragma once

#include <map>
#include <utility>
#include <vector>

#include "bench/records.hpp"

namespace gridpath {

/// The records that an interrupted run has already written.
class Completed {
 public:
  void add(const Record& record);

  [[nodiscard]] bool has(const Record& record) const;
  [[nodiscard]] bool has_query(const Subject& subject, std::size_t id) const;
  [[nodiscard]] const EndRecord& counts() const { return counts_; }

 private:
  /// A record's type and subject.
  using Key = std::pair<std::size_t, Subject>;

  [[nodiscard]] bool has(const Key& key, std::size_t number) const;

  /// Rising row or pass numbers.
  std::map<Key, std::vector<std::size_t>> numbers_;
  EndRecord counts_;
};

}  // namespace gridpath
