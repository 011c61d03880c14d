#include "bench/index_keeper.hpp"

#include "grid/area.hpp"
#include "support/job.hpp"

namespace gridpath {

void IndexKeeper::rewind() {
  if (map_.rewind()) {
    index_->update(map_.grid(), std::array{whole(map_.grid().extent())});
    index_->refresh(Job());
  }
}

std::optional<Nanoseconds> IndexKeeper::advance_to(std::size_t row) {
  if (!map_.is_dynamic()) {
    return std::nullopt;
  }
  Nanoseconds time = 0;
  map_.advance_to(row, [&](Area patched) {
    const Nanoseconds began = clock_();
    index_->update(map_.grid(), std::array{patched});
    time += clock_() - began;
  });
  return time;
}

}  // namespace gridpath
