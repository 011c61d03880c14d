#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "grid/direction.hpp"
#include "grid/extent.hpp"
#include "search/length.hpp"
#include "support/page_array.hpp"

namespace gridpath {

/// Holds what a search knows about each cell: its cost so far, the direction in which it was
/// reached, and whether it is closed. Starting a query forgets all that without touching the table.
template <class Cost>
class NodeTable;

/// Both kinds of table keep a node's direction of arrival and its closed flag in these low bits.
namespace node_bits {
inline constexpr unsigned direction = 7;
inline constexpr unsigned closed = 8;
inline constexpr unsigned count = 4;
}  // namespace node_bits

/// This table takes eight bytes a cell. Each length is stored plus an offset, which each query
/// raises past all earlier values. Subtracting it from an earlier query's value wraps around to a
/// huge length, so one comparison asks both "is the cell unreached?" and "is this path shorter?".
template <>
class NodeTable<Length> {
 public:
  explicit NodeTable(std::size_t size) : nodes_(size) {}

  void start_query() {
    floor_ += (longest_ + 1) << node_bits::count;
    longest_ = 0;
    if (floor_ >= highest_floor) [[unlikely]] {
      nodes_.reset_to_zero();
      floor_ = 1U << node_bits::count;
    }
  }

  [[nodiscard]] bool improves(CellIndex cell, Length length) const { return length < cost(cell); }
  void reach(CellIndex cell, Length length, Direction arrival) {
    nodes_[cell].word = floor_ + (length << node_bits::count) + arrival;
    longest_ = std::max(longest_, length);
  }
  void close(CellIndex cell) { nodes_[cell].word |= node_bits::closed; }

  [[nodiscard]] std::size_t bytes() const { return nodes_.bytes(); }

  /// Returns the best length found to the cell, or a huge one if this query has not reached it.
  [[nodiscard]] Length cost(CellIndex cell) const {
    return (nodes_[cell].word - floor_) >> node_bits::count;
  }
  [[nodiscard]] bool is_reached(CellIndex cell) const { return nodes_[cell].word >= floor_; }

  // `is_closed` and `arrival` may be called only for cells that this query has reached.
  [[nodiscard]] bool is_closed(CellIndex cell) const {
    return (nodes_[cell].word & node_bits::closed) != 0;
  }
  [[nodiscard]] Direction arrival(CellIndex cell) const {
    return static_cast<Direction>(nodes_[cell].word & node_bits::direction);
  }

 private:
  static constexpr std::uint64_t highest_floor = std::uint64_t{1} << 63;

  struct Node {
    std::uint64_t word;
  };

  PageArray<Node> nodes_;
  std::uint64_t floor_ = 0;
  Length longest_ = 0;
};

/// This table, for maps with costs, takes twelve bytes a cell: a double and the query's number.
template <>
class NodeTable<double> {
 public:
  explicit NodeTable(std::size_t size) : nodes_(size) {}

  void start_query() {
    stamp_ += 1U << node_bits::count;
    if (stamp_ == 0) [[unlikely]] {
      nodes_.reset_to_zero();
      stamp_ = 1U << node_bits::count;
    }
  }

  [[nodiscard]] bool improves(CellIndex cell, double cost) const {
    return !is_reached(cell) || cost < nodes_[cell].cost;
  }
  void reach(CellIndex cell, double cost, Direction arrival) {
    nodes_[cell] = {cost, stamp_ + arrival};
  }
  void close(CellIndex cell) { nodes_[cell].tag |= node_bits::closed; }

  [[nodiscard]] std::size_t bytes() const { return nodes_.bytes(); }

  [[nodiscard]] bool is_reached(CellIndex cell) const { return nodes_[cell].tag >= stamp_; }

  // `cost`, `is_closed` and `arrival` may be called only for cells that this query has reached.
  [[nodiscard]] double cost(CellIndex cell) const { return nodes_[cell].cost; }
  [[nodiscard]] bool is_closed(CellIndex cell) const {
    return (nodes_[cell].tag & node_bits::closed) != 0;
  }
  [[nodiscard]] Direction arrival(CellIndex cell) const {
    return static_cast<Direction>(nodes_[cell].tag & node_bits::direction);
  }

 private:
#pragma pack(push, 4)
  struct Node {
    double cost;
    std::uint32_t tag;
  };
#pragma pack(pop)

  PageArray<Node> nodes_;
  std::uint32_t stamp_ = 0;
};

/// True if this query has closed the cell. Unlike `is_closed`, it also takes unreached cells.
template <class Cost>
[[nodiscard]] bool has_closed(const NodeTable<Cost>& nodes, CellIndex cell) {
  return nodes.is_reached(cell) && nodes.is_closed(cell);
}

}  // namespace gridpath
