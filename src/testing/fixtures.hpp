#pragma once

#include <filesystem>
#include <functional>
#include <ostream>
#include <string>
#include <vector>

#include "algorithms/choice.hpp"
#include "check/checker.hpp"
#include "grid/outcome.hpp"
#include "search/solver.hpp"

namespace gridpath {

/// Returns the map that `rows` draw: `.` is free, `#` is a wall, and a digit is a cell's cost.
[[nodiscard]] Grid grid_from(const std::vector<std::string>& rows);

/// Draws a map for a failing test's message.
std::ostream& operator<<(std::ostream& out, const Grid& grid);
std::ostream& operator<<(std::ostream& out, Point point);

/// Runs `action`, and returns the message of the `Error` that it throws, or "no error".
[[nodiscard]] std::string error_of(const std::function<void()>& action);

/// This holds everything that a solver reports about one query.
struct Answer {
  ReportedResult reported;
  Counters counters;
  std::vector<PackedPoint> cells;
  std::vector<PackedPoint> turns;
  bool is_any_angle = false;
  bool is_in_plane = false;

  friend bool operator==(const Answer&, const Answer&) = default;
};

Answer answer_of(Solver& solver, Status status);
[[nodiscard]] Answer ask(Solver& solver, Query query, std::uint64_t slice = Solver::unlimited);

/// Prepares `grid` for `choice`, and returns the answer to one query.
[[nodiscard]] Answer ask(const AlgorithmChoice& choice, const Grid& grid, Query query);

/// Returns the first fault in the answer's cells or turning points, or an empty string.
[[nodiscard]] std::string fault_in(const Answer& answer, const StepRules& rules, Query query,
                                   const Promise& promise);

/// Returns the text of a choice for each algorithm in the catalog, with its required arguments.
[[nodiscard]] std::vector<std::string> every_algorithm();

/// This temporary folder is deleted when the object is destroyed.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// Writes a file in this folder, making any parent folders, and returns its path.
  std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes);

 private:
  std::filesystem::path path_;
};

[[nodiscard]] std::string contents_of(const std::filesystem::path& file);

}  // namespace gridpath
