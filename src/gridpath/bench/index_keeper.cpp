#include "gridpath/bench/index_keeper.hpp"

#include "gridpath/grid/area.hpp"

namespace gridpath {
namespace {

/// Numbering the regions takes about as long as one expansion for each so many cells.
constexpr std::size_t cells_per_expansion = 64;

}  // namespace

void IndexKeeper::rewind() {
  if (map_.rewind()) {
    index_->update(map_.grid(), whole(map_.grid().extent()));
    index_->refresh();
  }
  wasted_ = 0;
}

std::optional<Nanoseconds> IndexKeeper::advance_to(std::size_t row) {
  if (!map_.is_dynamic()) {
    return std::nullopt;
  }
  Nanoseconds time = 0;
  const auto timed = [&](auto work) {
    const Nanoseconds began = clock_();
    work();
    time += clock_() - began;
    wasted_ = 0;
  };
  map_.advance_to(row, [&](Area patched) { timed([&] { index_->update(map_.grid(), patched); }); });
  if (wasted_ * cells_per_expansion > map_.grid().extent().cell_count()) {
    timed([&] { index_->refresh(); });
  }
  return time;
}

}  // namespace gridpath
