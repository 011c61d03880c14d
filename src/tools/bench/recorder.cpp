#include "bench/recorder.hpp"

#include <algorithm>
#include <variant>

namespace gridpath {
namespace {

/// Returns a key for the record: its names, and its query id, pass number or agent count, or 0.
std::pair<BenchCase, std::size_t> identity_of(const Record& record) {
  if (const auto* query = std::get_if<QueryRecord>(&record)) {
    return {query->bench_case, query->id};
  }
  if (const auto* instance = std::get_if<InstanceRecord>(&record)) {
    return {instance->bench_case, instance->agents};
  }
  if (const auto* pass = std::get_if<PassRecord>(&record)) {
    return {pass->bench_case, pass->pass};
  }
  if (const auto* prepare = std::get_if<PrepareRecord>(&record)) {
    // A resumed run must not record an index's build twice. It may build the index for another
    // scenario on the same map, so only the map and the algorithm identify the record.
    return {{.map = prepare->map_path, .algorithm = prepare->bench_case.algorithm}, 0};
  }
  const auto* skipped = std::get_if<SkippedRecord>(&record);
  return {skipped == nullptr ? BenchCase{} : skipped->bench_case, 0};
}

}  // namespace

void CompletedRecords::add(const Record& record) {
  auto [bench_case, number] = identity_of(record);
  std::vector<std::size_t>& numbers = numbers_[{record.index(), std::move(bench_case)}];
  numbers.insert(std::ranges::upper_bound(numbers, number), number);
  counts_.count(record);
}

bool CompletedRecords::has(const Record& record) const {
  if (numbers_.empty()) {
    return false;
  }
  auto [bench_case, number] = identity_of(record);
  const auto entry = numbers_.find({record.index(), std::move(bench_case)});
  return entry != numbers_.end() && std::ranges::binary_search(entry->second, number);
}

}  // namespace gridpath
