#include "generate/cell_groups.hpp"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <utility>

namespace gridpath {
namespace {

constexpr int cells_per_block = 64;

/// Calls `visit(first, length)` for each run of cells in row `y` that have a legal move. Runs are
/// split at every multiple of `cells_per_block`.
template <class Visit>
void for_each_piece_of_row(const MoveGraph& graph, int y, Visit visit) {
  const int width = graph.extent().width;
  for (int x = 0; x < width;) {
    const int first = x;
    const int block_end = std::min(width, x - (x % cells_per_block) + cells_per_block);
    while (x < block_end && !graph.moves(Point{x, y}).empty()) {
      ++x;
    }
    if (x == first) {
      ++x;
    } else {
      visit(Point{first, y}, x - first);
    }
  }
}

}  // namespace

/// Calls `visit(group, mark)` in reading order for each group's first cell in each 64-cell block of
/// a row. It also recounts the cells of each group into `sizes_`.
template <class Visit>
void CellGroups::for_each_mark(Visit visit) {
  std::ranges::fill(sizes_, 0);
  std::vector<PackedPoint> marked_block(sizes_.size(), pack({-1, -1}));
  for (int y = 0; y < graph_->extent().height; ++y) {
    for_each_piece_of_row(*graph_, y, [&](Point first, int length) {
      const std::uint32_t group = group_of(first);
      const PackedPoint block = pack({first.x / cells_per_block, y});
      if (std::exchange(marked_block[group], block) != block) {
        visit(group, Mark{pack(first), sizes_[group]});
      }
      sizes_[group] += length;
    });
  }
}

CellGroups::CellGroups(const MoveGraph& graph, const Regions* regions)
    : graph_(&graph),
      regions_(regions),
      sizes_(regions == nullptr ? 1 : regions->count()),
      marks_ends_(sizes_.size()) {
  for_each_mark([this](std::uint32_t group, Mark) { ++marks_ends_[group]; });
  marks_.resize(std::reduce(marks_ends_.begin(), marks_ends_.end()));
  std::exclusive_scan(marks_ends_.begin(), marks_ends_.end(), marks_ends_.begin(), 0U);
  for_each_mark([this](std::uint32_t group, Mark mark) { marks_[marks_ends_[group]++] = mark; });
}

Point CellGroups::cell(std::uint32_t group, std::uint32_t number) const {
  const auto first = marks_.begin() + (group == 0 ? 0 : marks_ends_[group - 1]);
  const auto end = marks_.begin() + marks_ends_[group];
  const Mark mark = *std::prev(std::ranges::upper_bound(first, end, number, {}, &Mark::number));
  Point cell = mark.cell;
  for (std::uint32_t left = number - mark.number; left > 0;) {
    ++cell.x;
    left -= !graph_->moves(cell).empty() && group_of(cell) == group ? 1 : 0;
  }
  return cell;
}

}  // namespace gridpath
