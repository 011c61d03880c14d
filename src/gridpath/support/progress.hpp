#pragma once

#include <functional>

namespace gridpath {

/// Hears what share of a long job is done, from 0 to 1, on the thread that started the job.
using Progress = std::function<void(double fraction)>;

/// For a stage that takes the job from `begin` to `end`.
[[nodiscard]] inline Progress stage_of(const Progress& whole, double begin, double end) {
  return [=](double fraction) { whole(begin + ((end - begin) * fraction)); };
}

}  // namespace gridpath
