#include "cli/common/progress_bar.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/common/console.hpp"

namespace gridpath::cli {
namespace {

constexpr Nanoseconds redraw_interval = 100'000'000;
constexpr int bar_width = 30;

std::string time_left(Nanoseconds spent, double fraction) {
  if (fraction <= 0) {
    return "";
  }
  const auto seconds =
      static_cast<long long>((static_cast<double>(spent) * 1e-9 * (1 - fraction) / fraction) + 1);
  return fmt::format(", {}:{:02} left", seconds / 60, seconds % 60);
}

}  // namespace

ProgressBar::ProgressBar(std::string label)
    : label_(std::move(label)),
      enabled_(shows_progress()),
      began_(steady_now()),
      last_shown_(began_) {}

ProgressBar::~ProgressBar() { clear_status(); }

void ProgressBar::show(double fraction) {
  if (!enabled_ || steady_now() - last_shown_ < redraw_interval) {
    return;
  }
  last_shown_ = steady_now();
  const int filled = std::clamp(static_cast<int>(fraction * bar_width), 0, bar_width);
  show_status(fmt::format("{} [{:<{}}] {:3.0f}%{}", label_, std::string(filled, '#'), bar_width,
                          100 * fraction, time_left(last_shown_ - began_, fraction)));
}

}  // namespace gridpath::cli
