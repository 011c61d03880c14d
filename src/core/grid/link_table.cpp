#include "grid/link_table.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "gridpath/error.hpp"
#include "support/message.hpp"
#include "support/random.hpp"
#include "support/sort.hpp"

namespace gridpath {
namespace {

constexpr std::size_t links_per_bucket = 8;

std::uint32_t reading_order(PackedPoint cell) {
  return (static_cast<std::uint32_t>(cell.y) << 16) | static_cast<std::uint32_t>(cell.x);
}

/// This projection sorts entries by their own cells, and then by their other cells.
constexpr auto both_cells = [](const LinkTable::Entry& entry) {
  return (std::uint64_t{reading_order(entry.cell)} << 32) | reading_order(entry.other);
};

std::uint64_t hash_of_link(const LinkTable::Entry& entry) {
  return SplitMix64(SplitMix64(both_cells(entry)).next() ^ std::bit_cast<std::uint64_t>(entry.cost))
      .next();
}

std::string describe_link_cost(double cost) { return cost == wall ? "wall" : concat(cost); }

std::size_t count_steps_set(std::span<const Link> links) {
  return links.size() + std::ranges::count(links, true, &Link::both);
}

}  // namespace

void require_room_for_links(std::size_t count) {
  if (count > Links::most) {
    throw Error(concat("a map has up to ", Links::most,
                       " links, of which one that sets both steps "
                       "counts as two"),
                ErrorKind::too_large);
  }
}

void require_valid(const Link& link, Extent map) {
  require_inside(map, link.from, "the link's cell");
  require_inside(map, link.to, "the link's cell");
  if (link.from == link.to) {
    throw Error(
        concat("a link joins two cells, and this joins ", to_string(link.from), " to itself"));
  }
  if (link.cost != wall && (std::isnan(link.cost) || link.cost < 0 || link.cost > max_link_cost)) {
    throw Error(concat("a link's cost is from 0 to ", max_link_cost, ", or wall, not ", link.cost));
  }
}

LinkTable::LinkTable(std::span<const Link> links) {
  require_room_for_links(count_steps_set(links));
  std::vector<Entry> entries;
  entries.reserve(links.size());
  for (const Link& link : links) {
    require_valid(link, {max_side, max_side});
    // Adding 0 turns -0 into 0.
    entries.push_back({pack(link.from), pack(link.to), link.cost + 0});
    if (link.both) {
      entries.push_back({pack(link.to), pack(link.from), link.cost + 0});
    }
  }
  fill(entries);
}

void LinkTable::fill(std::span<const Entry> entries) {
  buckets_.fill(std::vector<Bucket>(std::bit_ceil(1 + (entries.size() / links_per_bucket))));
  for (const auto [from, to, cost] : entries) {
    buckets_[static_cast<std::size_t>(Flow::from)][bucket_of(from)].push_back({from, to, cost});
    buckets_[static_cast<std::size_t>(Flow::to)][bucket_of(to)].push_back({to, from, cost});
  }
  const auto is_repeated = [](const Entry& one, const Entry& other) {
    if (both_cells(one) == both_cells(other) && one.cost != other.cost) {
      throw Error(concat("two links give the step from ", to_string(one.cell), " to ",
                         to_string(one.other), " the costs ", describe_link_cost(one.cost), " and ",
                         describe_link_cost(other.cost)));
    }
    return both_cells(one) == both_cells(other);
  };
  for (const Flow flow : {Flow::from, Flow::to}) {
    for (Bucket& bucket : buckets_[static_cast<std::size_t>(flow)]) {
      sort_range(bucket, {}, both_cells);
      bucket.erase(std::unique(bucket.begin(), bucket.end(), is_repeated), bucket.end());
    }
  }
  size_ = hash_sum_ = 0;
  for_each([this](const Entry& entry) {
    ++size_;
    hash_sum_ += hash_of_link(entry);
  });
}

Links LinkTable::copy_of(const Links& links) {
  Links copy;
  *copy.table_ = *links.table_;
  return copy;
}

std::vector<Area> LinkTable::change(std::span<const Link> links, bool removes) {
  require_room_for_links(removes ? 0 : size_ + count_steps_set(links));
  std::vector<Area> changed;
  for (const Link& link : links) {
    const std::optional<double> new_cost = removes ? std::nullopt : std::optional(link.cost);
    const bool is_new = set(link.from, link.to, new_cost);
    if ((link.both && set(link.to, link.from, new_cost)) || is_new) {
      changed.insert(changed.end(), {square_at(link.from, 1), square_at(link.to, 1)});
    }
  }
  return changed;
}

std::size_t LinkTable::bucket_of(Point cell) const {
  return (std::uint64_t{reading_order(pack(cell))} * 0x9e3779b97f4a7c15 >> 32) &
         (buckets_.front().size() - 1);
}

std::span<const LinkTable::Entry> LinkTable::at(Point cell, Flow flow) const {
  return std::ranges::equal_range(buckets_[static_cast<std::size_t>(flow)][bucket_of(cell)],
                                  reading_order(pack(cell)), {},
                                  [](const Entry& entry) { return reading_order(entry.cell); });
}

std::optional<double> LinkTable::cost(Point from, Point to) const {
  const Bucket& bucket = buckets_[static_cast<std::size_t>(Flow::from)][bucket_of(from)];
  const std::uint64_t cells = both_cells({pack(from), pack(to), 0});
  const auto entry = std::ranges::lower_bound(bucket, cells, {}, both_cells);
  return entry != bucket.end() && both_cells(*entry) == cells ? std::optional(entry->cost)
                                                              : std::nullopt;
}

bool LinkTable::set(Point from, Point to, std::optional<double> new_cost) {
  const std::optional<double> old_cost = cost(from, to);
  if (old_cost == new_cost) {
    return false;
  }
  const Entry leaving{pack(from), pack(to), new_cost.value_or(0) + 0};
  for (const Flow flow : {Flow::from, Flow::to}) {
    const Entry entry =
        flow == Flow::from ? leaving : Entry{leaving.other, leaving.cell, leaving.cost};
    Bucket& bucket = buckets_[static_cast<std::size_t>(flow)][bucket_of(entry.cell)];
    auto place = std::ranges::lower_bound(bucket, both_cells(entry), {}, both_cells);
    place = old_cost ? bucket.erase(place) : place;
    if (new_cost) {
      bucket.insert(place, entry);
    }
  }
  size_ = size_ + (new_cost ? 1 : 0) - (old_cost ? 1 : 0);
  hash_sum_ += new_cost ? hash_of_link(leaving) : 0;
  hash_sum_ -= old_cost ? hash_of_link({leaving.cell, leaving.other, *old_cost}) : 0;
  if (size_ > 4 * links_per_bucket * buckets_.front().size()) {
    std::vector<Entry> entries;
    for_each([&](const Entry& entry) { entries.push_back(entry); });
    fill(entries);
  }
  return true;
}

std::size_t LinkTable::bytes() const {
  return 2 * ((size_ * sizeof(Entry)) + (buckets_.front().size() * sizeof(Bucket)));
}

OwnedRules with_own_links(Rules rules) {
  const Links own = rules.links == nullptr ? Links() : LinkTable::copy_of(*rules.links);
  rules.links = rules.links == nullptr ? nullptr : &own;
  return OwnedRules(rules);
}

Links::Links(std::span<const Link> links) : table_(std::make_shared<LinkTable>(links)) {}

std::size_t Links::size() const { return table_->size(); }

std::uint64_t Links::hash() const { return table_->hash(); }

std::optional<double> Links::cost(Point from, Point to) const {
  constexpr Extent largest{max_side, max_side};
  return largest.contains(from) && largest.contains(to) ? table_->cost(from, to) : std::nullopt;
}

std::vector<Link> Links::all() const {
  std::vector<Link> links;
  links.reserve(size());
  table_->for_each([&](const LinkTable::Entry& entry) {
    links.push_back({entry.cell, entry.other, entry.cost});
  });
  sort_range(links, {},
             [](const Link& link) { return both_cells({pack(link.from), pack(link.to), 0}); });
  return links;
}

}  // namespace gridpath
