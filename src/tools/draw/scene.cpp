#include "draw/scene.hpp"

#include <fmt/format.h>

#include "grid/outcome.hpp"
#include "grid/wall_margins.hpp"
#include "support/names.hpp"

namespace gridpath {

std::vector<PlanePoint> drawn_path(Search& search, Rules rules) {
  if (is_regular(rules)) {
    return search.plane_path();
  }
  std::vector<PlanePoint> centres;
  for (const Point cell : search.path()) {
    centres.push_back({cell.x + 0.5, cell.y + 0.5});
  }
  return centres;
}

std::optional<Grid> map_with_margins(const Grid& grid, Rules rules) {
  return margin_width(rules) > 0 ? std::optional(with_margins(grid, rules)) : std::nullopt;
}

std::string caption_of(const DrawnSearch& search) {
  std::string text = search.label + ": ";
  if (search.reported.status != Status::found) {
    text += fmt::format("{}{}", name_of(search.reported.status), search.path.empty() ? "" : ", ");
  }
  if (!search.path.empty()) {
    text += fmt::format("cost {:.6g}", search.reported.cost);
  }
  if (if_known(search.counters.expanded)) {
    text += fmt::format(", {} expanded", search.counters.expanded);
  }
  return search.can_trace || search.path.empty() ? text : text + ", no trace";
}

}  // namespace gridpath
