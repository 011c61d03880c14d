#include <benchmark/benchmark.h>

#include <queue>

#include "search/bucket_queue.hpp"
#include "search/heap_queue.hpp"
#include "search/lane_queue.hpp"
#include "support/random.hpp"
#include "testing/microbench/suites.hpp"

namespace gridpath::microbench {
namespace {

class StandardQueue {
 public:
  void reset(const OpenEntry& first) { queue_ = Queue({}, {first}); }
  void push(const OpenEntry& entry) { queue_.push(entry); }
  OpenEntry pop() {
    const OpenEntry best = queue_.top();
    queue_.pop();
    return best;
  }

 private:
  struct Later {
    bool operator()(const OpenEntry& a, const OpenEntry& b) const { return a.key > b.key; }
  };
  using Queue = std::priority_queue<OpenEntry, std::vector<OpenEntry>, Later>;

  Queue queue_;
};

/// This open list wraps a `BucketQueue` and stores the entries that the queue only links, as jump
/// point search does.
class LinkedBuckets {
 public:
  void reset(const OpenEntry& first) {
    entries_.clear();
    queue_.reset(first.key);
    push(first);
  }
  void push(const OpenEntry& entry) {
    entries_.push_back({entry.key, entry.at, queue_.push(entry.key, entries_.size())});
  }
  OpenEntry pop() {
    return entries_[queue_.pop([this](BucketQueue::Item item) { return entries_[item].note; })];
  }

 private:
  BucketQueue queue_{2 * diagonal_length};
  std::vector<OpenEntry> entries_;
};

/// Returns the amounts by which steps raise f under the octile heuristic, in a fixed random order.
std::vector<Length> random_rises() {
  constexpr Length one = straight_length;
  constexpr Length root = diagonal_length;
  constexpr std::array<Length, 7> amounts{0,    0,       (2 * one) - root, 2 * (root - one),
                                          root, 2 * one, 2 * root};
  Random random(1);
  std::vector<Length> rises(std::size_t{1} << 16);
  std::ranges::generate(rises, [&] { return amounts[random.below(amounts.size())]; });
  return rises;
}

/// Times an open list: fills it to the benchmark's size, and then pushes as often as it pops.
template <class Queue>
void churn(benchmark::State& state) {
  const std::vector<Length> rises = random_rises();
  Queue queue;
  for ([[maybe_unused]] auto iteration : state) {
    queue.reset({});
    std::int64_t size = 1;
    for (const Length rise : rises) {
      const std::uint64_t key = queue.pop().key;
      queue.push({key + rise, {}, 0});
      if (size < state.range()) {
        queue.push({key + rises[size++], {}, 0});
      }
    }
    benchmark::DoNotOptimize(queue.pop());
  }
  state.SetItemsProcessed(state.iterations() * std::ssize(rises));
}

}  // namespace

void add_open_lists() {
  for (const auto& [name, run] : {std::pair("open_list/priority_queue", &churn<StandardQueue>),
                                  std::pair("open_list/heap", &churn<HeapQueue>),
                                  std::pair("open_list/lanes", &churn<LaneQueue>),
                                  std::pair("open_list/buckets", &churn<LinkedBuckets>)}) {
    benchmark::RegisterBenchmark(name, run)->Arg(64)->Arg(2048)->Unit(benchmark::kMicrosecond);
  }
}

}  // namespace gridpath::microbench
