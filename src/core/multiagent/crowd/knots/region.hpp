#pragma once

#include <cstddef>
#include <vector>

#include "multiagent/crowd/allowance.hpp"
#include "multiagent/crowd/situation.hpp"
#include "multiagent/mapf/roads.hpp"

namespace gridpath::world {

/// The open cells nearest to one cell, numbered in the order of their distance.
class Region {
 public:
  explicit Region(const Situation& situation)
      : situation_(&situation), nodes_(situation.ground.extent()) {}

  /// A hopeful one has every door open.
  void start(Point middle, std::size_t most_cells, bool is_hopeful) {
    is_hopeful_ = is_hopeful;
    keep(0);
    most_cells_ = most_cells;
    expanded_ = 0;
    is_whole_ = true;
    add(middle);
  }

  /// Returns whether it is done.
  [[nodiscard]] bool grow(Allowance& allowance) {
    const Footing footing(is_hopeful_ ? situation_->ground.hopeful() : situation_->ground.now(), 1);
    for (; expanded_ < size() && size() < most_cells_; ++expanded_) {
      if (!allowance.take_one()) {
        return false;
      }
      const Point at = cells_[expanded_];
      for (const Direction direction : footing.moves(at)) {
        add(at + step(direction));
      }
    }
    is_whole_ = expanded_ == size();
    return true;
  }

  /// Only the nearest so many.
  void keep(std::size_t count) {
    for (; size() > count; cells_.pop_back()) {
      nodes_.set(square_at(cells_.back(), 1), crowds::no_node);
      is_whole_ = false;
    }
  }

  [[nodiscard]] std::size_t size() const { return cells_.size(); }
  [[nodiscard]] bool is_hopeful() const { return is_hopeful_; }
  /// No step leads out of it.
  [[nodiscard]] bool is_whole() const { return is_whole_; }
  [[nodiscard]] bool contains(Point cell) const { return nodes_[cell] != crowds::no_node; }
  [[nodiscard]] crowds::Node node_at(Point cell) const { return nodes_[cell]; }
  [[nodiscard]] Point cell_of(crowds::Node node) const { return cells_[node]; }

 private:
  void add(Point cell) {
    if (!contains(cell)) {
      nodes_.set(square_at(cell, 1), static_cast<crowds::Node>(size()));
      cells_.push_back(cell);
    }
  }

  const Situation* situation_;
  Holders nodes_;
  std::vector<Point> cells_;
  std::size_t most_cells_ = 0;
  std::size_t expanded_ = 0;
  bool is_whole_ = false;
  bool is_hopeful_ = false;
};

}  // namespace gridpath::world
