#pragma once

#include <string>
#include <string_view>

#include "support/clock.hpp"

namespace gridpath::cli {

/// Silences notes and progress. Warnings and errors still appear.
void be_quiet();

// Each of these writes one line to stderr.
void print_note(std::string_view message);
void print_warning(std::string_view message);
void print_error(std::string_view message);
/// Prints why the command's answer is "no", under a heading such as "wrong".
void print_finding(std::string_view heading, std::string_view message);
/// Prints an indented line that adds to the previous message.
void print_detail(std::string_view message);

/// True if the file descriptor is a terminal and NO_COLOR is not set.
[[nodiscard]] bool shows_colour(int descriptor);

/// True if stderr is a terminal and --quiet was not given.
[[nodiscard]] bool shows_progress();

/// Shows a line that the next status, message or `clear_status` replaces.
void show_status(std::string_view line);
void clear_status();

/// This shows progress and the time left if stderr is a terminal. Its destructor erases the bar.
class ProgressBar {
 public:
  explicit ProgressBar(std::string label);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  /// Redraws the bar, at most ten times a second. `fraction` runs from 0 to 1.
  void show(double fraction);

 private:
  std::string label_;
  bool enabled_;
  Nanoseconds began_;
  Nanoseconds last_shown_;
};

}  // namespace gridpath::cli
