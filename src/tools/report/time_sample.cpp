#include "report/time_sample.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numeric>
#include <span>

namespace gridpath {
namespace {

constexpr std::size_t most_kept_exactly = 100'000;
constexpr int significant_bits = 11;

/// The middle of the times that share its leading bits.
Nanoseconds class_of(Nanoseconds time) {
  const int width = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(time)));
  const int dropped = std::max(0, width - significant_bits);
  return ((time >> dropped) << dropped) + ((Nanoseconds{1} << dropped) / 2);
}

}  // namespace

void TimeSample::add(Nanoseconds time) {
  exact_.push_back(time);
  if (++count_ > most_kept_exactly) {
    for (const Nanoseconds kept : exact_) {
      ++classes_[class_of(kept)];
    }
    exact_.clear();
  }
}

Nanoseconds TimeSample::median() {
  return std::midpoint(at_rank((count_ - 1) / 2), at_rank(count_ / 2));
}

Nanoseconds TimeSample::percentile(std::size_t percent) {
  return at_rank((((count_ * percent) + 99) / 100) - 1);
}

Nanoseconds TimeSample::at_rank(std::size_t rank) {
  for (const auto& [time, count] : classes_) {
    if (rank < count) {
      return time;
    }
    rank -= count;
  }
  return nth_smallest(std::span(exact_), rank);
}

}  // namespace gridpath
