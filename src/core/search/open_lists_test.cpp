#include <gtest/gtest.h>

#include <set>

#include "search/bucket_queue.hpp"
#include "search/heap_queue.hpp"
#include "search/lane_queue.hpp"
#include "support/random.hpp"
#include "testing/allocations.hpp"
#include "testing/seeds.hpp"

namespace gridpath {
namespace {

/// Grows and drains a queue as a search would, with keys that rise by the given amounts.
template <class Queue>
void expect_sorted_order(const std::vector<std::int64_t>& rises) {
  Random random(test_seed(3));
  Queue queue;
  for (const int pushes : {5000, 10, 700}) {
    std::multiset<std::uint64_t> waiting{std::uint64_t{1} << 40};
    queue.reset({*waiting.begin(), {}, 0});
    for (int pushed = 0; !waiting.empty();) {
      ASSERT_FALSE(queue.empty());
      const std::uint64_t key = queue.pop().key;
      ASSERT_EQ(key, waiting.extract(waiting.begin()).value());
      for (int count = random.between(1, 3); count > 0 && pushed < pushes; --count, ++pushed) {
        queue.push({*waiting.insert(key + rises[random.below(rises.size())]), {}, 0});
      }
    }
    EXPECT_TRUE(queue.empty());
  }
}

TEST(HeapQueue, GivesTheLeastKeyEvenIfKeysFall) {
  expect_sorted_order<HeapQueue>({-900, -3, 0, 0, 1, 17, 1000, 54321});
}

TEST(LaneQueue, GivesTheLeastKeyForEveryRiseOfAStep) {
  constexpr std::int64_t one = straight_length;
  constexpr std::int64_t root = diagonal_length;
  expect_sorted_order<LaneQueue>(
      {0, (2 * one) - root, (2 * root) - (2 * one), one, root, 2 * one, 2 * root});
}

TEST(LaneQueue, TheSameStepsNeedNoMoreRoomTheSecondTime) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    LaneQueue queue;
    const auto allocations_in_a_pass = [&] {
      const std::size_t before = allocation_count();
      Random random(test_seed(seed));
      queue.reset({0, {}, 0});
      for (int pops = 0; pops < 2000 && !queue.empty(); ++pops) {
        const std::uint64_t key = queue.pop().key + straight_length;
        const bool grows = pops < 1000 && random.chance(0.3);
        for (int count = grows ? 2 : 1; count > 0; --count) {
          queue.push({key + (random.below(2) * straight_length), {}, 0});
        }
      }
      return allocation_count() - before;
    };
    allocations_in_a_pass();
    ASSERT_EQ(allocations_in_a_pass(), 0U) << seed;
  }
}

TEST(BucketQueue, GivesAnItemOfTheLeastBucketAsItsRingComesRound) {
  constexpr Length spread = 40 * straight_length;
  Random random(test_seed(3));
  BucketQueue queue(spread);
  std::vector<Length> keys{1000 * straight_length};
  std::multiset<std::size_t> waiting{BucketQueue::bucket_of(keys[0])};
  queue.reset(keys[0]);
  std::vector<BucketQueue::Item> links{queue.push(keys[0], 0)};
  while (!waiting.empty()) {
    const Length key = keys[queue.pop([&](BucketQueue::Item item) { return links[item]; })];
    ASSERT_EQ(BucketQueue::bucket_of(key), waiting.extract(waiting.begin()).value());
    for (int count = waiting.size() < 20 ? 2 : 1; count > 0 && keys.size() < 5000; --count) {
      keys.push_back(key + random.below(spread));
      links.push_back(queue.push(keys.back(), links.size()));
      waiting.insert(BucketQueue::bucket_of(keys.back()));
    }
  }
  EXPECT_TRUE(queue.empty());
}

}  // namespace
}  // namespace gridpath
