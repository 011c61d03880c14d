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

/// A map from a picture: `.` is free, `#` a wall, and a digit is that cost.
[[nodiscard]] Grid grid_from(const std::vector<std::string>& rows);

/// Draws a map for a failing test's message.
std::ostream& operator<<(std::ostream& out, const Grid& grid);
std::ostream& operator<<(std::ostream& out, Point point);

/// The message of the `Error` that `action` throws, or "no error".
[[nodiscard]] std::string error_of(const std::function<void()>& action);

/// Everything that a solver says about a query.
struct Answer {
  Claim claim;
  Counters counters;
  std::vector<PackedPoint> cells;
  std::vector<PackedPoint> turns;
  bool is_any_angle = false;
  bool is_in_plane = false;

  friend bool operator==(const Answer&, const Answer&) = default;
};

Answer answer_of(Solver& solver, Status status);
[[nodiscard]] Answer ask(Solver& solver, Query query, std::uint64_t slice = Solver::unlimited);

/// Prepares the map and asks once.
[[nodiscard]] Answer ask(const AlgorithmChoice& choice, const Grid& grid, Query query);

/// The first thing that is wrong with an answer in either form, or an empty text.
[[nodiscard]] std::string fault_in(const Answer& answer, const StepRules& rules, Query query,
                                   const Promise& promise);

/// A choice for each entry of the catalog, with the arguments that it cannot do without.
[[nodiscard]] std::vector<std::string> every_algorithm();

/// A folder that goes away with the test.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// Returns the file's path, and makes the folders on the way.
  std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes);

 private:
  std::filesystem::path path_;
};

[[nodiscard]] std::string contents_of(const std::filesystem::path& file);

}  // namespace gridpath
