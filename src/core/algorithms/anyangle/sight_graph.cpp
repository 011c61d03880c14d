#include "algorithms/anyangle/sight_graph.hpp"

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>

namespace gridpath::plane {

/// Lists that are yet to be stored.
struct SightGraph::Batch {
  struct Entry {
    std::uint32_t side;
    /// Nothing if it sees too much, which an edit in its box may change.
    std::optional<std::uint16_t> count;
    Box box;
  };

  std::vector<Entry> entries;
  std::vector<std::pair<Lean, PackedPoint>> seen;
  std::vector<Sight> sights;
  std::vector<Lean> leans;
};

SightGraph::SightGraph(const CornerTable& corners, Limits limits, const Job& job)
    : corners_(&corners), limits_(limits) {
  constexpr std::size_t batch_size = 256;
  constexpr std::size_t round_size = 32 * batch_size;
  make_room();
  for (std::size_t first = 0; first < lists_.size() && bytes() < limits_.bytes;
       first += round_size) {
    job.report(static_cast<double>(first) / static_cast<double>(lists_.size()));
    const std::size_t end = std::min(first + round_size, lists_.size());
    std::vector<Batch> batches((end - first + batch_size - 1) / batch_size);
    job.share_out(batches.size(), [&](std::size_t item, std::size_t) {
      Scanner scanner(corners.floor(), limits_.takes_head_on);
      Batch batch;
      const std::size_t begin = first + (item * batch_size);
      for (std::size_t side = begin; side < std::min(begin + batch_size, end); ++side) {
        survey(static_cast<std::uint32_t>(side), scanner, batch);
      }
      batches[item] = std::move(batch);
    });
    for (const Batch& batch : batches) {
      store(batch);
    }
  }
}

std::size_t SightGraph::bytes() const {
  return (lists_.size() * (sizeof(List) + sizeof(Box))) +
         (sights_.size() * (sizeof(Sight) + sizeof(Lean)));
}

void SightGraph::make_room() {
  lists_.resize(std::size_t{2} * corners_->size());
  boxes_.resize(lists_.size());
  is_disturbed_.resize(lists_.size());
  group_boxes_.resize((lists_.size() / group_size) + 1);
}

std::span<const PackedPoint> SightGraph::scan_side(Corner corner, Bearing arrival, Scanner& scanner,
                                                   std::size_t most_rows) {
  if (corner.to_wall == PackedPoint{}) {
    return {};
  }
  // A little wider, since a lean is rounded and the edge of a wedge is not exact.
  const int away = static_cast<int>(std::min(arrival.lean + 4U, full_lean));
  const int along = static_cast<int>(full_lean) - away;
  return scanner.scan(corner.spot, corner.quadrant_of(arrival.side),
                      arrival.side == Bearing::horizontal ? Wedge{.steep = {along, away}}
                                                          : Wedge{.flat = {away, along}},
                      most_rows);
}

void SightGraph::survey(std::uint32_t side, Scanner& scanner, Batch& batch) const {
  const Corner corner = (*corners_)[side / 2];
  const auto which = static_cast<Bearing::Side>(side % 2);
  const std::span spots = scan_side(corner, {which, full_lean}, scanner, limits_.rows);
  if (corner.to_wall == PackedPoint{}) {
    return;
  }
  const Point near = cell_at(corner.spot);
  const Point quadrant = corner.quadrant_of(which);
  const Point end = near + Point{quadrant.x * scanner.reach().x, quadrant.y * scanner.reach().y};
  batch.entries.push_back({side,
                           std::nullopt,
                           {pack({std::min(near.x, end.x) - 1, std::min(near.y, end.y) - 1}),
                            pack({std::max(near.x, end.x), std::max(near.y, end.y)})}});
  if (scanner.rows_read() > limits_.rows || spots.size() > limits_.sights) {
    return;
  }
  batch.entries.back().count = static_cast<std::uint16_t>(spots.size());
  batch.seen.clear();
  for (const PackedPoint spot : spots) {
    batch.seen.emplace_back(corner.bearing_of(Point(spot) - corner.spot).lean, spot);
  }
  std::ranges::sort(batch.seen, {}, [](const auto& seen) {
    return std::tuple(seen.first, seen.second.x, seen.second.y);
  });
  for (const auto& [lean, spot] : batch.seen) {
    batch.sights.push_back(corners_->sight_of(corner.spot, spot));
    batch.leans.push_back(lean);
  }
}

void SightGraph::store(const Batch& batch) {
  auto first = static_cast<std::uint32_t>(sights_.size());
  sights_.insert(sights_.end(), batch.sights.begin(), batch.sights.end());
  leans_.insert(leans_.end(), batch.leans.begin(), batch.leans.end());
  for (const auto& [side, count, box] : batch.entries) {
    if (count) {
      lists_[side] = {first, *count, *count == 0 ? Lean{full_lean} : leans_[first]};
      first += *count;
    }
    boxes_[side] = box;
    Box& group = group_boxes_[side / group_size];
    group = {{std::min(group.first.x, box.first.x), std::min(group.first.y, box.first.y)},
             {std::max(group.last.x, box.last.x), std::max(group.last.y, box.last.y)}};
  }
}

void SightGraph::drop(std::uint32_t side) {
  dropped_sights_ += std::exchange(lists_[side], {}).count;
  boxes_[side] = {};
  if (!is_disturbed_[side]) {
    is_disturbed_[side] = true;
    disturbed_.push_back(side);
  }
}

void SightGraph::disturb(Area cells, std::span<const CornerId> changed) {
  make_room();
  for (const CornerId corner : changed) {
    drop(side_id(corner, Bearing::horizontal));
    drop(side_id(corner, Bearing::vertical));
  }
  for (std::uint32_t first = 0; first < lists_.size(); first += group_size) {
    if (group_boxes_[first / group_size].overlaps(cells)) {
      for (std::uint32_t side = first; side < first + group_size && side < lists_.size(); ++side) {
        if (boxes_[side].overlaps(cells)) {
          drop(side);
        }
      }
    }
  }
}

void SightGraph::mend(std::size_t rows) {
  if (dropped_sights_ > std::max(sights_.size() / 2, lists_.size() / 4)) {
    compact();
  }
  Scanner scanner(corners_->floor(), limits_.takes_head_on);
  Batch batch;
  const auto has_room = [&] {
    return bytes() + (batch.sights.size() * sizeof(Sight)) < limits_.bytes;
  };
  for (; rows > 0 && !disturbed_.empty() && has_room(); disturbed_.pop_front()) {
    survey(disturbed_.front(), scanner, batch);
    is_disturbed_[disturbed_.front()] = false;
    rows -= std::min(rows, scanner.rows_read());
  }
  store(batch);
}

void SightGraph::compact() {
  std::vector<Sight> sights;
  std::vector<Lean> leans;
  for (List& list : lists_) {
    if (list.first != List::missing) {
      const std::uint32_t first =
          std::exchange(list.first, static_cast<std::uint32_t>(sights.size()));
      sights.insert(sights.end(), sights_.data() + first, sights_.data() + first + list.count);
      leans.insert(leans.end(), leans_.data() + first, leans_.data() + first + list.count);
    }
  }
  sights_ = std::move(sights);
  leans_ = std::move(leans);
  dropped_sights_ = 0;
}

}  // namespace gridpath::plane
