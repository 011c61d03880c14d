#include "testing/fixtures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <random>
#include <sstream>

#include "algorithms/catalog.hpp"
#include "files/output_file.hpp"
#include "grid/path.hpp"
#include "gridpath/error.hpp"

namespace gridpath {

namespace fs = std::filesystem;

Grid grid_from(const std::vector<std::string>& rows) {
  Grid grid({static_cast<int>(rows.front().size()), static_cast<int>(rows.size())});
  for_each_point(grid.extent(), [&](Point point) {
    if (const char letter = rows[point.y].at(point.x); letter != '.') {
      grid.set_cost(point, letter == '#' ? wall : letter - '0');
    }
  });
  return grid;
}

std::ostream& operator<<(std::ostream& out, const Grid& grid) {
  for_each_point(grid.extent(), [&](Point point) {
    out << (point.x == 0 ? "\n" : "");
    if (grid.has_costs()) {
      out << grid.cost(point) << ' ';
    } else {
      out << (grid.is_free(point) ? '.' : '#');
    }
  });
  return out << '\n';
}

std::ostream& operator<<(std::ostream& out, Point point) { return out << to_string(point); }

std::string error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

Answer ask(Solver& solver, Query query, std::uint64_t slice) {
  solver.start(query);
  Status status = Status::searching;
  while (status == Status::searching) {
    status = solver.advance(slice);
  }
  return answer_of(solver, status);
}

Answer answer_of(Solver& solver, Status status) {
  const PathView cells = solver.path(PathForm::cells);
  const PathView turns = solver.path(PathForm::turns);
  return {
      .reported = {status, solver.cost(), count_steps(cells, solver.form_given(PathForm::cells))},
      .counters = solver.counters(),
      .cells = {cells.begin(), cells.end()},
      .turns = {turns.begin(), turns.end()},
      .is_any_angle = solver.is_any_angle(),
      .is_in_plane = solver.is_in_plane()};
}

Answer ask(const AlgorithmChoice& choice, const Grid& grid, Query query) {
  return ask(*choice.prepare(grid).index->make_solver(), query);
}

std::string fault_in(const Answer& answer, const StepRules& rules, Query query,
                     const Promise& promise) {
  const ReferenceResult expected =
      reference_for(promise, rules, query.start, {.goals = {query.goal}});
  const auto check_as = [&](PathView path, PathForm form) {
    const PathForm on_cells = answer.is_any_angle ? PathForm::any_angle : form;
    return check_path(rules, query, answer.reported, path,
                      answer.is_in_plane ? PathForm::plane : on_cells);
  };
  for (const Fault& fault :
       {check_as(answer.cells, PathForm::cells), check_as(answer.turns, PathForm::turns),
        check_promise(answer.reported, promise, expected)}) {
    if (fault) {
      return fmt::format("{} to {}: {}", to_string(query.start), to_string(query.goal), *fault);
    }
  }
  Path turns;
  keep_turns(answer.cells, turns);
  return answer.is_any_angle ||
                 std::ranges::equal(rules.is_regular() ? turns.view() : PathView(answer.cells),
                                    answer.turns)
             ? ""
             : "the two forms are different paths";
}

std::vector<std::string> every_algorithm() {
  std::vector<std::string> choices;
  for (const Algorithm& algorithm : catalog()) {
    choices.emplace_back(algorithm.is_plugin ? "plugin:file=" EXAMPLE_PLUGIN : algorithm.name);
  }
  return choices;
}

TempFolder::TempFolder()
    : path_(fs::temp_directory_path() / fmt::format("gridpath-{:08x}", std::random_device{}())) {
  fs::create_directory(path_);
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path TempFolder::write(const fs::path& name, std::string_view bytes) {
  fs::create_directories((path_ / name).parent_path());
  write_file(path_ / name, bytes);
  return path_ / name;
}

std::string contents_of(const fs::path& file) {
  std::ostringstream bytes;
  bytes << std::ifstream(file, std::ios::binary).rdbuf();
  return bytes.str();
}

}  // namespace gridpath
