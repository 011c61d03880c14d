#include "algorithms/hub/corners/label_merge.hpp"

#include <algorithm>

#include "support/platform.hpp"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorithms/hub/corners/label_merge.cpp"
#include "support/vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridpath::hub::corners::HWY_NAMESPACE {
namespace hn = GRIDPATH_LANES;

using Row = MergeSpace::Row;
constexpr hn::CappedTag<Key, Tables::label_padding / 2> key_tag;

/// Copies the hub labels of `access_nodes` end to end into `row`, adding each node's distance.
/// Labels are short, and a loop over each would mostly be mispredicted, so two vectors are copied
/// at a time. What is copied past a label's end is overwritten.
void concatenate(const Key* labels, std::span<const AccessNode> access_nodes, Row& row) {
  const std::size_t lanes = hn::Lanes(key_tag);
  if (row.starts.size() < access_nodes.size()) [[unlikely]] {
    row.starts.resize(2 * access_nodes.size());
  }
  std::uint32_t* start = row.starts.data();
  std::size_t size = 0;
  for (const AccessNode& access : access_nodes) {
    const Key* const keys = labels + access.label_or_rank + 1;
    const std::size_t count = keys[-1];
    if (row.keys.size() < size + count + (2 * lanes)) [[unlikely]] {
      row.keys.resize(2 * (size + count + lanes));
    }
    Key* const out = row.keys.data() + size;
    const auto distance = hn::Set(key_tag, access.distance);
    std::size_t done = 0;
    do {
      hn::StoreU(hn::Add(hn::LoadU(key_tag, keys + done), distance), key_tag, out + done);
      hn::StoreU(hn::Add(hn::LoadU(key_tag, keys + done + lanes), distance), key_tag,
                 out + done + lanes);
      done += 2 * lanes;
    } while (done < count);
    *start++ = static_cast<std::uint32_t>(size);
    size += count;
  }
  row.size = size;
}

/// Returns which of `access_nodes`, and which entry of its label, put `key` into `row`.
MeetingNode::Side locate(Key key, const Row& row, std::span<const AccessNode> access_nodes) {
  const auto wanted = hn::Set(key_tag, key);
  std::size_t place = 0;
  while (hn::AllFalse(key_tag, hn::Eq(hn::LoadU(key_tag, &row.keys[place]), wanted))) {
    place += hn::Lanes(key_tag);
  }
  place += hn::FindFirstTrue(key_tag, hn::Eq(hn::LoadU(key_tag, &row.keys[place]), wanted));
  std::uint32_t access = 0;
  for (std::size_t next = 1; next < access_nodes.size(); ++next) {
    access += static_cast<std::uint32_t>(row.starts[next] <= place);
  }
  return {access, static_cast<std::uint32_t>(access_nodes[access].label_or_rank + 1 + place -
                                             row.starts[access])};
}

MeetingNode merge_labels(const Tables& tables,
                         const std::array<std::span<const AccessNode>, 2>& access_nodes,
                         MergeSpace& space) {
  concatenate(tables.labels.data(), access_nodes[0], space.rows[0]);
  concatenate(tables.labels.data(), access_nodes[1], space.rows[1]);
  const std::size_t shorter = space.rows[1].size < space.rows[0].size ? 1 : 0;
  const std::span scattered(space.rows[shorter].keys.data(), space.rows[shorter].size);
  const std::span gathered(space.rows[1 - shorter].keys.data(), space.rows[1 - shorter].size);
  const Key mask = tables.metric.hub_mask;
  Key* const table = space.best_by_hub.data();

  for (const Key key : scattered) {
    table[key & mask] = std::min(table[key & mask], key);
  }
  Key best = MeetingNode::none;
  for (const Key key : gathered) {
    best = std::min(best, table[key & mask] + key);
  }
  MeetingNode meeting{.length = best & ~mask};
  if (best < MeetingNode::none) {
    const Key half = table[(best & mask) / 2];
    meeting.sides[shorter] = locate(half, space.rows[shorter], access_nodes[shorter]);
    meeting.sides[1 - shorter] =
        locate(best - half, space.rows[1 - shorter], access_nodes[1 - shorter]);
    prefetch(&tables.hops[meeting.sides[0].key]);
    prefetch(&tables.hops[meeting.sides[1].key]);
  }
  for (const Key key : scattered) {
    table[key & mask] = MeetingNode::none;
  }
  return meeting;
}

}  // namespace gridpath::hub::corners::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridpath::hub::corners {

MeetingNode merge_labels(const Tables& tables,
                         const std::array<std::span<const AccessNode>, 2>& access_nodes,
                         MergeSpace& space) {
  return GRIDPATH_VECTORIZED(merge_labels)(tables, access_nodes, space);
}

}  // namespace gridpath::hub::corners
#endif
