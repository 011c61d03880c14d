#include "formats/mapf_solution.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "files/text.hpp"
#include "formats/query_text.hpp"

namespace gridpath {
namespace {

void read_tick(std::string_view line, std::vector<std::vector<Point>>& paths) {
  const std::size_t tick = paths.front().size();
  const std::size_t colon = line.find(':');
  if (colon == std::string_view::npos ||
      parse_number<std::size_t>(trim(line.substr(0, colon))) != tick) {
    throw Error(fmt::format("expected '{}:(x,y),(x,y),...', not {}", tick, quote(line)));
  }
  std::vector<std::string_view> pairs = split(line.substr(colon + 1), ')');
  const auto is_filler = [](std::string_view text) {
    return text.find_first_not_of(", \t") == std::string_view::npos;
  };
  if (!is_filler(pairs.back())) {
    throw Error(fmt::format("expected a cell such as (3,4), not {}", quote(pairs.back())));
  }
  pairs.pop_back();
  if (pairs.size() != paths.size()) {
    throw Error(fmt::format("tick {} has {}, and --agents is {}", tick,
                            counted(pairs.size(), "cell"), paths.size()));
  }
  for (std::size_t agent = 0; agent < pairs.size(); ++agent) {
    const std::size_t opening = pairs[agent].find('(');
    if (opening == std::string_view::npos || !is_filler(pairs[agent].substr(0, opening))) {
      throw Error(fmt::format("expected a cell such as (3,4), not {}", quote(pairs[agent])));
    }
    const Point cell = parse_point(pairs[agent].substr(opening + 1));
    if (!Extent{max_side, max_side}.contains(cell)) {
      throw Error(fmt::format("the cell {} is on no map", to_string(cell)));
    }
    paths[agent].push_back(cell);
  }
}

}  // namespace

std::vector<std::vector<Point>> read_mapf_solution(const std::filesystem::path& path,
                                                   std::size_t agents) {
  InputFile input(path);
  LineReader lines(input);
  std::vector<std::vector<Point>> paths(agents);
  locating_errors(lines.place(), [&] {
    while (const std::optional<std::string_view> line = next_query_line(lines)) {
      if (!paths.front().empty() || line->find('=') == std::string_view::npos) {
        read_tick(*line, paths);
      }
    }
  });
  if (paths.front().empty()) {
    throw FileError({input.name()},
                    "there are no ticks; write a line '0:(x,y),(x,y),...' for each");
  }
  return paths;
}

}  // namespace gridpath
