#include "api/prepared_map.hpp"

#include <algorithm>
#include <bit>
#include <chrono>
#include <cstring>
#include <utility>

#include "grid/elevation.hpp"
#include "search/index_file.hpp"
#include "support/message.hpp"

namespace gridpath {
namespace {

struct BytesWriter final : IndexWriter {
  void write_bytes(const void* data, std::size_t size) override {
    const auto* const first = static_cast<const std::byte*>(data);
    bytes.insert(bytes.end(), first, first + size);
  }

  std::vector<std::byte> bytes;
};

struct BytesReader final : IndexReader {
  explicit BytesReader(std::span<const std::byte> bytes) : IndexReader(bytes.size()), rest(bytes) {}

  void read_bytes(void* data, std::size_t size) override {
    std::memcpy(data, rest.data(), size);
    rest = rest.subspan(size);
  }

  std::span<const std::byte> rest;
};

/// Loads the index that `Pathfinder::save_index` wrote, or returns nothing if it has format 2.
/// Throws an `Error` if the bytes are damaged, or are for another map, algorithm or rules.
std::optional<Prepared> load_index_bytes(const AlgorithmChoice& choice, const Grid& grid,
                                         std::span<const std::byte> bytes) {
  const std::string key = choice.index_key(grid);
  if (const IndexHead head = BytesReader(bytes).read_head(2); head.format == 2) {
    std::uint64_t map_hash = mix_word(0, grid.width());
    for_each_point(grid.extent(), [&](Point cell) {
      map_hash = mix_word(map_hash, std::bit_cast<std::uint64_t>(grid.cost(cell)));
    });
    require_matching_key(choice.matches_earlier_key(head.key, concat(map_hash)));
    require_format2_checksum(bytes);
    return std::nullopt;
  }
  BytesReader reader(bytes);
  return choice.load(grid, key, reader);
}

/// Returns how many changes a map remembers. A search or field that has missed more must read the
/// whole map again, which then takes time in proportion to the changes missed.
std::size_t most_remembered(Extent map) {
  return std::max<std::size_t>(1 << 14, map.cell_count() / 32);
}

/// Writes the new costs into the grid, and returns the areas in which any cell has changed.
std::vector<Area> write_costs(Grid& grid, std::span<const Area> areas,
                              const PreparedMap::NewCost& cost_of) {
  std::vector<Area> changed;
  for (std::size_t number = 0; number < areas.size(); ++number) {
    bool differs = false;
    for_each_point(areas[number], [&](Point cell) {
      if (const double cost = cost_of(number, cell); cost != grid.cost(cell)) {
        grid.set_cost(cell, cost);
        differs = true;
      }
    });
    if (differs) {
      changed.push_back(areas[number]);
    }
  }
  return changed;
}

}  // namespace

PreparedMap::PreparedMap(Grid grid, AlgorithmChoice choice, PrepareOptions options)
    : grid_(std::move(grid)),
      choice_(std::move(choice)),
      options_(std::move(options)),
      picked_(choice_.picked(grid_, options_.expected_queries)) {
  choice_.require_fit(grid_);
  if (const auto bytes = std::exchange(options_.index, std::nullopt)) {
    adopt([&] {
      if (std::optional<Prepared> loaded = load_index_bytes(choice_, grid_, *bytes)) {
        return std::move(*loaded);
      }
      if (options_.on_warning) {
        options_.on_warning("the index has an earlier format; rebuilding it, so save it again");
      }
      return picked_.prepare(grid_, options_);
    });
  }
}

const std::shared_ptr<Index>& PreparedMap::index() const {
  if (!is_prepared_) {
    const std::scoped_lock lock(preparing_);
    if (!is_prepared_) {
      adopt([this] { return picked_.prepare(grid_, options_); });
    }
  }
  return index_;
}

Preparation PreparedMap::preparation() const {
  const std::optional<std::size_t> bytes = index()->bytes();
  return {preparation_.nanoseconds, bytes, preparation_.cached};
}

std::vector<std::byte> PreparedMap::save_index() const {
  BytesWriter writer;
  store_index(*index(), choice_.index_key(grid_), writer);
  return std::move(writer.bytes);
}

void PreparedMap::adopt(const std::function<Prepared()>& prepare) const {
  const auto began = std::chrono::steady_clock::now();
  Prepared prepared = prepare();
  const std::chrono::nanoseconds time = std::chrono::steady_clock::now() - began;
  index_ = std::move(prepared.index);
  preparation_ = {time.count(), std::nullopt, prepared.cached};
  is_prepared_ = true;
}

void PreparedMap::require_changeable() const {
  choice_.require(Feature::update, "a map that changes");
}

bool PreparedMap::check_costs(std::span<const Area> areas, const NewCost& cost_of) const {
  require_changeable();
  bool brings_costs = false;
  for (std::size_t number = 0; number < areas.size(); ++number) {
    for_each_point(areas[number], [&](Point cell) {
      const double cost = cost_of(number, cell);
      require_valid_cost(cost);
      require_height_if_free(choice_.rules(), cell, cost);
      brings_costs = brings_costs || (cost != 1 && cost != wall);
    });
  }
  if (brings_costs && !choice_.support().costs) {
    throw Error(choice_.refusal(true).value_or(""), ErrorKind::unsupported);
  }
  return brings_costs;
}

void PreparedMap::set_costs(std::span<const Area> areas, const NewCost& cost_of) {
  if (!check_costs(areas, cost_of) || grid_.has_costs() ||
      (is_prepared_ && index_->graph().has_costs())) {
    follow(write_costs(grid_, areas, cost_of));
    return;
  }
  Grid with_costs = grid_;
  write_costs(with_costs, areas, cost_of);
  prepare_again(choice_, std::move(with_costs));
  remember(areas);
}

void PreparedMap::prepare_again(AlgorithmChoice choice, Grid grid) {
  AlgorithmChoice picked = choice.picked(grid, options_.expected_queries, true);
  adopt([&] { return picked.prepare(grid, options_); });
  choice_ = std::move(choice);
  picked_ = std::move(picked);
  grid_ = std::move(grid);
}

void PreparedMap::pick_again() {
  picked_ = choice_.picked(grid_, options_.expected_queries, true);
  is_prepared_ = false;
}

void PreparedMap::change_links(std::span<const Link> links, bool removes) {
  require_changeable();
  Rules rules = choice_.rules();
  for (const Link& link : links) {
    require_valid(link, grid_.extent());
  }
  if (links.empty() || (removes && rules.links == nullptr)) {
    return;
  }
  if (rules.links == nullptr) {
    const Links none;
    rules.links = &none;
    require_valid(rules);
    prepare_again(choice_.under(rules), grid_);
  }
  follow(LinkTable::owned_by(*choice_.rules().links).change(links, removes));
}

void PreparedMap::follow(std::span<const Area> areas) {
  const bool was_prepared = is_prepared_;
  if (!areas.empty() && !picked_.has(Feature::update)) {
    pick_again();
  }
  if (is_prepared_ && !areas.empty()) {
    index_->update(grid_, areas);
    // This happens at most once, since picking reads the whole map.
    if (index_->is_outgrown() && choice_.algorithm().delegate != nullptr &&
        !std::exchange(was_outgrown_, true)) {
      pick_again();
    }
  }
  remember(areas);
  if (was_prepared) {
    static_cast<void>(index());  // If "auto" has picked again, no search must wait for the build.
  }
}

void PreparedMap::remember(std::span<const Area> areas) {
  if (const std::size_t most = most_remembered(grid_.extent()); recent_.size() > most) {
    const std::size_t dropped = recent_.size() - (most / 2);
    recent_.erase(recent_.begin(), recent_.begin() + static_cast<std::ptrdiff_t>(dropped));
    forgotten_ += dropped;
  }
  recent_.insert(recent_.end(), areas.begin(), areas.end());
}

Area PreparedMap::next_change(std::uint64_t& seen) const {
  if (seen < forgotten_) {
    seen = changes();
    return whole(grid_.extent());
  }
  return recent_[static_cast<std::size_t>(seen++ - forgotten_)];
}

Area area_on(Extent map, CellRect cells) {
  require_inside(map, cells.corner, "the cell");
  const auto [width, height] = Area{cells.corner, whole(map).end}.extent();
  if (cells.width < 0 || cells.height < 0) {
    throw Error(concat("a rectangle's sides are 0 or more, not ", cells.width, "x", cells.height));
  }
  if (cells.width > width || cells.height > height) {
    throw Error(concat("from ", to_string(cells.corner), " the map has room for ", width, "x",
                       height, " cells, not ", cells.width, "x", cells.height),
                ErrorKind::outside_map);
  }
  return area_of(cells);
}

}  // namespace gridpath
