#include "formats/common/layers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "files/text.hpp"
#include "gridpath/error.hpp"
#include "support/message.hpp"

namespace gridpath {

LayerStack::LayerStack(Extent extent, double bare_cost) : extent_(extent) {
  require_valid(extent);
  bare_row_.assign(extent.width, bare_cost);
}

void LayerStack::lay(Point cell, double cost) {
  grow_to(cell.y + 1);
  if (auto is_laid = is_laid_[extent_.index_of(cell)]; !is_laid || cost > grid_.cost(cell)) {
    grid_.set_cost(cell, cost);
    is_laid = true;
  }
}

bool LayerStack::is_wall(Point cell) const {
  return (cell.y < grid_.height() ? grid_.cost(cell) : bare_row_.front()) == wall;
}

void LayerStack::grow_to(int height) {
  while (grid_.height() < height) {
    grid_.add_row(bare_row_);
    is_laid_.resize(grid_.extent().cell_count());
  }
}

Grid LayerStack::finish() && {
  grow_to(extent_.height);
  // Copying makes the grid forget overwritten costs, which would bar uniform-cost algorithms.
  return grid_.has_costs() ? copy_of(grid_.view()) : std::move(grid_);
}

std::size_t pick_by_name(std::span<const std::string> names,
                         const std::optional<std::string>& wanted, std::string_view noun,
                         std::string_view option) {
  if (names.empty()) {
    throw Error(fmt::format("the map has no {}", noun));
  }
  if (!wanted) {
    if (names.size() > 1) {
      throw Error(fmt::format("the map has the {}s {}; pick one with {}", noun, quoted_list(names),
                              option));
    }
    return 0;
  }
  const auto count = std::ranges::count(names, *wanted);
  if (count != 1) {
    throw Error(count > 1
                    ? fmt::format("{} {}s are named {}; rename one", count, noun, quote(*wanted))
                    : fmt::format("no {} is named {}; the map has {}", noun, quote(*wanted),
                                  quoted_list(names)));
  }
  return std::ranges::find(names, *wanted) - names.begin();
}

bool names_free_cells(std::string_view name) {
  constexpr auto words = std::to_array<std::string_view>(
      {"floor", "navigable", "passable", "traversable", "walkable"});
  const std::string lower = lowercase(name);
  return std::ranges::any_of(words, [&](std::string_view word) {
    return lower == word || lower == concat("is", word) || lower == concat("is_", word);
  });
}

std::string quoted_list(std::span<const std::string> names) {
  constexpr std::size_t most = 30;
  std::string text;
  for (const std::string& name : names.first(std::min(names.size(), most))) {
    text += (text.empty() ? "" : ", ") + quote(name);
  }
  return names.size() > most ? concat(text, " and ", names.size() - most, " more") : text;
}

}  // namespace gridpath
