#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "grid/area.hpp"
#include "grid/rules.hpp"
#include "gridpath/links.hpp"

namespace gridpath {

inline constexpr double max_link_cost = 1e9;

/// Throws an `Error` unless the link joins two different cells of the map, and has a valid cost.
void require_valid(const Link& link, Extent map);

/// Throws an `Error` if a map cannot have this many links.
void require_room_for_links(std::size_t count);

/// Finds the links that leave a cell, and those that enter it. This is what `Links` holds.
class LinkTable {
 public:
  /// This is a link as one of its cells holds it.
  struct Entry {
    PackedPoint cell;
    PackedPoint other;
    double cost;
  };

  explicit LinkTable(std::span<const Link> links);

  [[nodiscard]] static const LinkTable& of(const Links& links) { return *links.table_; }
  /// Returns links with a table of their own, which their maker may change through `owned_by`.
  [[nodiscard]] static Links copy_of(const Links& links);
  /// Returns the table of links that the caller has made. A change to it reaches all copies of
  /// `links`, so every graph that has them must then be updated.
  [[nodiscard]] static LinkTable& owned_by(const Links& links) { return *links.table_; }

  /// Returns the links that leave the cell under `Flow::from`, or enter it under `Flow::to`, sorted
  /// by their other cells.
  [[nodiscard]] std::span<const Entry> at(Point cell, Flow flow) const;
  [[nodiscard]] std::optional<double> cost(Point from, Point to) const;
  /// Calls `visit` with the entry of each link that its first cell holds, in no useful order.
  template <class Visit>
  void for_each(Visit visit) const {
    for (const Bucket& bucket : buckets_[static_cast<std::size_t>(Flow::from)]) {
      for (const Entry& entry : bucket) {
        visit(entry);
      }
    }
  }

  /// Sets each of these valid links in turn, or removes it if `removes` is true. Returns the cells
  /// whose links have changed. Throws an `Error`, and changes nothing, if there would be too many.
  std::vector<Area> change(std::span<const Link> links, bool removes);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::uint64_t hash() const { return (hash_sum_ >> 11) | 1; }
  [[nodiscard]] std::size_t bytes() const;

 private:
  /// A bucket of the hash table is sorted, so that the links of one cell stand together.
  using Bucket = std::vector<Entry>;

  [[nodiscard]] std::size_t bucket_of(Point cell) const;
  /// Gives the step this cost, or removes its link if there is no cost. True if that is a change.
  bool set(Point from, Point to, std::optional<double> cost);
  /// Replaces all links by `entries`, each of which is held by its first cell.
  void fill(std::span<const Entry> entries);

  /// There is a hash table for each `Flow`. Both have the same size, which is a power of two.
  std::array<std::vector<Bucket>, 2> buckets_;
  std::size_t size_ = 0;
  std::uint64_t hash_sum_ = 0;
};

/// Returns the rules with a table of links of their own, whose changes do not reach the caller's.
[[nodiscard]] OwnedRules with_own_links(Rules rules);

}  // namespace gridpath
