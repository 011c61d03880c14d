#include "cli/common/console.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "files/text.hpp"

namespace gridpath::cli {
namespace {

bool quiet = false;
bool status_is_shown = false;

enum class Tint : std::uint8_t { red = 31, yellow = 33, cyan = 36 };

std::string_view environment(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool is_terminal(int descriptor) {
  return isatty(descriptor) != 0 && environment("TERM") != "dumb";
}

/// Writes to stderr. A failed write is ignored, since there is nowhere left to report it.
void put(const std::string& text) { std::fputs(text.c_str(), stderr); }

void print(Tint colour, std::string_view heading, std::string_view message) {
  clear_status();
  const std::string label =
      shows_colour(STDERR_FILENO)
          ? fmt::format("\x1b[1;{}m{}:\x1b[0m", static_cast<int>(colour), heading)
          : fmt::format("{}:", heading);
  put(fmt::format("gridpath: {} {}\n", label, printable(message)));
}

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

void be_quiet() { quiet = true; }

void print_note(std::string_view message) {
  if (!quiet) {
    print(Tint::cyan, "note", message);
  }
}

void print_warning(std::string_view message) { print(Tint::yellow, "warning", message); }

void print_error(std::string_view message) { print(Tint::red, "error", message); }

void print_finding(std::string_view heading, std::string_view message) {
  print(Tint::red, heading, message);
}

void print_detail(std::string_view message) { put(fmt::format("  {}\n", printable(message))); }

bool shows_colour(int descriptor) {
  return is_terminal(descriptor) && environment("NO_COLOR").empty();
}

bool shows_progress() { return !quiet && is_terminal(STDERR_FILENO); }

void show_status(std::string_view line) {
  put(fmt::format("\r{}\x1b[K", printable(line)));
  status_is_shown = true;
}

void clear_status() {
  if (status_is_shown) {
    put("\r\x1b[K");
    status_is_shown = false;
  }
}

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
