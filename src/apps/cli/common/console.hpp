#pragma once

#include <string_view>

namespace gridpath::cli {

/// Silences notes and progress. Warnings and errors still appear.
void be_quiet();

// Each of these writes one line to stderr.
void print_note(std::string_view message);
void print_warning(std::string_view message);
void print_error(std::string_view message);
/// Something that made the answer "no", under a heading such as "wrong".
void print_finding(std::string_view heading, std::string_view message);
/// An indented line that belongs to the message before it.
void print_detail(std::string_view message);

/// Whether a file descriptor is a terminal on which colour is welcome.
[[nodiscard]] bool shows_colour(int descriptor);

/// Whether stderr is a terminal that should show progress.
[[nodiscard]] bool shows_progress();

/// Shows a line that the next status, message or `clear_status` replaces.
void show_status(std::string_view line);
void clear_status();

}  // namespace gridpath::cli
