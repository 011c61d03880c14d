#include "algorithms/anyangle/visibility_graph.hpp"

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>

#include "support/sort.hpp"

namespace gridpath::anyangle {

/// Holds lists of visible corners that have been computed but not yet added to the graph.
struct VisibilityGraph::Batch {
  struct Entry {
    std::uint32_t side;
    /// This counts the list's arcs. It is empty if the list exceeded the limits and was left out,
    /// which an edit within `box` may change.
    std::optional<std::uint16_t> count;
    Box box;
  };

  std::vector<Entry> entries;
  std::vector<std::pair<WallAngle, PackedPoint>> seen;
  std::vector<VisibilityArc> arcs;
  std::vector<WallAngle> angles;
};

VisibilityGraph::VisibilityGraph(const CornerTable& corners, Limits limits, const Job& job)
    : corners_(&corners), limits_(limits) {
  constexpr std::size_t batch_size = 256;
  constexpr std::size_t round_size = 32 * batch_size;
  make_room();
  for (std::size_t first = 0; first < lists_.size() && bytes() < limits_.bytes;
       first += round_size) {
    job.report(static_cast<double>(first) / static_cast<double>(lists_.size()));
    const std::size_t end = std::min(first + round_size, lists_.size());
    std::vector<Batch> batches((end - first + batch_size - 1) / batch_size);
    job.parallel_for(batches.size(), [&](std::size_t item, std::size_t) {
      VisibilityScanner scanner(corners.map(), limits_.takes_head_on);
      Batch batch;
      const std::size_t begin = first + (item * batch_size);
      for (std::size_t side = begin; side < std::min(begin + batch_size, end); ++side) {
        scan_list(static_cast<std::uint32_t>(side), scanner, batch);
      }
      batches[item] = std::move(batch);
    });
    for (const Batch& batch : batches) {
      if (bytes() + (batch.arcs.size() * bytes_per_arc) > limits_.bytes) {
        return;
      }
      store(batch);
    }
  }
}

std::size_t VisibilityGraph::bytes() const {
  return (lists_.size() * (sizeof(List) + sizeof(Box))) + (arcs_.size() * bytes_per_arc);
}

void VisibilityGraph::make_room() {
  lists_.resize(std::size_t{2} * corners_->size());
  boxes_.resize(lists_.size());
  is_invalid_.resize(lists_.size());
  group_boxes_.resize((lists_.size() / group_size) + 1);
}

std::span<const PackedPoint> VisibilityGraph::scan_side(Corner corner, Tangent arrival,
                                                        VisibilityScanner& scanner,
                                                        std::size_t most_rows) {
  if (corner.to_wall == PackedPoint{}) {
    return {};
  }
  // The wedge is made a little wider, since angles are rounded and the edge of a wedge is not
  // exact.
  const int away = static_cast<int>(std::min(arrival.angle + 4U, right_angle));
  const int along = static_cast<int>(right_angle) - away;
  return scanner.scan(corner.point, corner.quadrant_of(arrival.side),
                      arrival.side == Tangent::horizontal ? Wedge{.steep = {along, away}}
                                                          : Wedge{.flat = {away, along}},
                      most_rows);
}

void VisibilityGraph::scan_list(std::uint32_t side, VisibilityScanner& scanner,
                                Batch& batch) const {
  const Corner corner = (*corners_)[side / 2];
  const auto which = static_cast<Tangent::Side>(side % 2);
  const std::span points = scan_side(corner, {which, right_angle}, scanner, limits_.rows);
  if (corner.to_wall == PackedPoint{}) {
    return;
  }
  const Point near = cell_at(corner.point);
  const Point quadrant = corner.quadrant_of(which);
  const Point end = near + Point{quadrant.x * scanner.reach().x, quadrant.y * scanner.reach().y};
  batch.entries.push_back({side,
                           std::nullopt,
                           {pack({std::min(near.x, end.x) - 1, std::min(near.y, end.y) - 1}),
                            pack({std::max(near.x, end.x), std::max(near.y, end.y)})}});
  if (scanner.rows_read() > limits_.rows || points.size() > limits_.arcs) {
    return;
  }
  batch.entries.back().count = static_cast<std::uint16_t>(points.size());
  batch.seen.clear();
  for (const PackedPoint point : points) {
    batch.seen.emplace_back(corner.tangent_of(Point(point) - corner.point).angle, point);
  }
  sort_range(batch.seen, {},
             [](const auto& seen) { return std::tuple(seen.first, seen.second.x, seen.second.y); });
  for (const auto& [angle, point] : batch.seen) {
    batch.arcs.push_back(corners_->arc_to(corner.point, point));
    batch.angles.push_back(angle);
  }
}

void VisibilityGraph::store(const Batch& batch) {
  auto first = static_cast<std::uint32_t>(arcs_.size());
  arcs_.insert(arcs_.end(), batch.arcs.begin(), batch.arcs.end());
  angles_.insert(angles_.end(), batch.angles.begin(), batch.angles.end());
  for (const auto& [side, count, box] : batch.entries) {
    if (count) {
      lists_[side] = {first, *count, *count == 0 ? WallAngle{right_angle} : angles_[first]};
      first += *count;
    }
    boxes_[side] = box;
    Box& group = group_boxes_[side / group_size];
    group = {{std::min(group.first.x, box.first.x), std::min(group.first.y, box.first.y)},
             {std::max(group.last.x, box.last.x), std::max(group.last.y, box.last.y)}};
  }
}

void VisibilityGraph::drop(std::uint32_t side) {
  dropped_arcs_ += std::exchange(lists_[side], {}).count;
  boxes_[side] = {};
  if (!is_invalid_[side]) {
    is_invalid_[side] = true;
    invalid_.push_back(side);
  }
}

void VisibilityGraph::invalidate(Area cells, std::span<const CornerId> changed) {
  make_room();
  for (const CornerId corner : changed) {
    drop(side_id(corner, Tangent::horizontal));
    drop(side_id(corner, Tangent::vertical));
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

void VisibilityGraph::repair(std::size_t rows) {
  if (dropped_arcs_ > std::max(arcs_.size() / 2, lists_.size() / 4)) {
    compact();
  }
  VisibilityScanner scanner(corners_->map(), limits_.takes_head_on);
  Batch batch;
  const auto has_room = [&] {
    return bytes() + (batch.arcs.size() * sizeof(VisibilityArc)) < limits_.bytes;
  };
  for (; rows > 0 && !invalid_.empty() && has_room(); invalid_.pop_front()) {
    scan_list(invalid_.front(), scanner, batch);
    is_invalid_[invalid_.front()] = false;
    rows -= std::min(rows, scanner.rows_read());
  }
  store(batch);
}

void VisibilityGraph::compact() {
  std::vector<VisibilityArc> arcs;
  std::vector<WallAngle> angles;
  for (List& list : lists_) {
    if (list.first != List::missing) {
      const std::uint32_t first =
          std::exchange(list.first, static_cast<std::uint32_t>(arcs.size()));
      arcs.insert(arcs.end(), arcs_.data() + first, arcs_.data() + first + list.count);
      angles.insert(angles.end(), angles_.data() + first, angles_.data() + first + list.count);
    }
  }
  arcs_ = std::move(arcs);
  angles_ = std::move(angles);
  dropped_arcs_ = 0;
}

}  // namespace gridpath::anyangle
