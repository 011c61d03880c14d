#include "draw/viewer_page.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <new>
#include <optional>
#include <utility>
#include <vector>

#include "draw/viewer_source.hpp"
#include "files/base64.hpp"
#include "gridpath/error.hpp"
#include "report/escape.hpp"

namespace gridpath {
namespace {

/// Without a bare `<`, no name can end the script element that holds the data.
std::string script_safe(std::string_view json) {
  std::string text;
  for (const char letter : json) {
    text += letter == '<' ? std::string_view("\\u003c") : std::string_view(&letter, 1);
  }
  return text;
}

template <class Number>
std::string packed_costs(const Grid& grid) {
  std::vector<Number> costs;
  costs.reserve(grid.extent().cell_count());
  for_each_point(grid.extent(),
                 [&](Point cell) { costs.push_back(static_cast<Number>(grid.cost(cell))); });
  return packed_numbers(costs);
}

}  // namespace

void require_viewable(Extent extent) {
  if (extent.cell_count() > most_viewer_cells) {
    throw Error(fmt::format(
        "the viewer takes maps of up to {} cells, and this has {}; draw an .svg or a .png",
        most_viewer_cells, extent.cell_count()));
  }
}

std::string packed_bytes(std::span<const std::byte> bytes) {
  uLongf size = compressBound(bytes.size());
  std::string deflated(size, '\0');
  if (compress2(reinterpret_cast<Bytef*>(deflated.data()), &size,
                reinterpret_cast<const Bytef*>(bytes.data()), bytes.size(), 4) != Z_OK) {
    throw std::bad_alloc();
  }
  return encode_base64({deflated.data(), size});
}

Json map_json(const Grid& grid, bool is_exact) {
  Json costs;
  if (grid.has_costs()) {
    costs = is_exact ? packed_costs<double>(grid) : packed_costs<float>(grid);
  }
  return {{"width", grid.width()},
          {"height", grid.height()},
          {"free", packed_numbers(grid.costs().free_flags())},
          {"costs", std::move(costs)}};
}

Json ground_json(const Grid& grid, Rules rules) {
  const std::optional<Grid> ground = ground_under(grid, rules);
  return ground ? map_json(*ground) : Json();
}

Json command_json(const PageCommand& command) {
  Json json{{"text", command.text}};
  if (command.download_contents) {
    json["download"] = {{"name", command.download_name},
                        {"contents", packed_numbers(command.download_contents())}};
  }
  return json;
}

std::string viewer_page(std::string_view title, const Grid& grid, Json content) {
  require_viewable(grid.extent());
  content["title"] = title;
  content["map"] = map_json(grid, content.contains("live"));
  return fmt::format(fmt::runtime(viewer_html), fmt::arg("title", xml_text(title)),
                     fmt::arg("connect", content.contains("live") ? "self" : "none"),
                     fmt::arg("style", viewer_style),
                     fmt::arg("data", script_safe(to_line(content))),
                     fmt::arg("script", viewer_script));
}

}  // namespace gridpath
