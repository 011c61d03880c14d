#include "gridpath/formats/tiled/tile_costs.hpp"

#include <ranges>

#include "gridpath/formats/cell_reader.hpp"
#include "gridpath/formats/layers.hpp"
#include "gridpath/formats/tiled/document.hpp"
#include "gridpath/formats/tiled/tile_layer.hpp"

namespace gridpath::tiled {
namespace {

std::uint32_t local_id(const JsonEntry& tile) {
  if (const std::optional<std::uint32_t> key = parse_number<std::uint32_t>(tile.key())) {
    return *key & tile_id_mask;
  }
  return tile.at("id").whole(0, tile_id_mask);
}

/// Versions before 1.2 wrote an object where later ones have a list.
std::vector<JsonEntry> list_or_members(const std::optional<JsonEntry>& entry) {
  if (!entry) {
    return {};
  }
  return entry->tree().shape == JsonTree::Shape::object ? entry->members() : entry->items();
}

/// Both are in lower case. Encodings spell one number in different ways, and true is 1.
bool is_same_value(std::string_view one, std::string_view other) {
  const std::optional<double> number = parse_field_number(one);
  return one == other || (number && number == parse_field_number(other));
}

std::string listing(const std::set<std::string>& words) {
  return quoted_list(std::vector(words.begin(), words.end()));
}

bool names_the_floor(std::string_view property) {
  constexpr auto words =
      std::to_array<std::string_view>({"navigable", "passable", "traversable", "walkable"});
  const std::string name = lowercase(property);
  return std::ranges::any_of(words, [&](std::string_view word) {
    return name == word || name == concat("is", word) || name == concat("is_", word);
  });
}

}  // namespace

TileCosts::TileCosts(const JsonEntry& map, const ReadOptions& options) : options_(&options) {
  options.legend.require_each(
      [&](const Legend::Entry& entry) {
        return entry.has_whole_number_in({0, tile_id_mask}) ||
               (entry.has_whole_number_in({-1, -1}) && entry.cost == of_empty_cell());
      },
      "in a Tiled map 0 is the empty cell, and tiles have ids from 1, without their flips");
  if (options.property) {
    choose_property(*options.property);
  }
  for (const JsonEntry& listed : map.items_of("tilesets")) {
    try {
      read_tile_set(listed);
    } catch (const Error& error) {
      if (options.property) {
        throw;
      }
      notes_.push_back(concat("tiles were read without their properties: ", error.what()));
    }
  }
  require_property();
}

void TileCosts::choose_property(std::string_view asked) {
  const std::size_t sign = asked.find('=');
  property_ = asked.substr(0, sign);
  if (sign != std::string_view::npos) {
    wall_value_ = lowercase(trim(asked.substr(sign + 1)));
  }
}

void TileCosts::require_property() const {
  if (!property_) {
    return;
  }
  if (by_property_.empty()) {
    throw Error(concat("no tile has the property ", quote(*property_),
                       all_names_.empty() ? "" : "; they have ", listing(all_names_)));
  }
  if (!wall_value_ || std::ranges::count(by_property_ | std::views::values, wall) > 0) {
    return;
  }
  // Many tile sets mark only the floor. Any other value that no tile has is a slip.
  const bool is_boolean = wall_value_ == "true" || wall_value_ == "false";
  if (!is_boolean || !options_->legend.fallback()) {
    throw Error(
        concat("no tile's ", quote(*property_), " is ", quote(*wall_value_), "; they have ",
               listing(values_),
               is_boolean ? ". To make walls of the tiles without it, add --legend '*=wall'" : ""));
  }
}

bool TileCosts::is_property_of(const JsonEntry& holder) const {
  return property_ &&
         std::ranges::any_of(
             list_or_members(holder.find("properties")), [this](const JsonEntry& property) {
               const bool is_listed = property.tree().shape == JsonTree::Shape::object;
               return (is_listed ? property.text_of("name") : property.key()) == property_;
             });
}

/// The empty cell is 0 here and -1 in Tiled's CSV. A legend may call it either.
double TileCosts::of_empty_cell() const {
  return options_->legend.find_number(0).value_or(options_->legend.find("-1").value_or(1));
}

std::optional<double> TileCosts::of(std::uint32_t id) {
  const auto [entry, is_new] = met_.try_emplace(id);
  if (!is_new) {
    return entry->second;
  }
  const Legend& legend = options_->legend;
  if (const std::optional<double> listed = legend.find_number(id)) {
    entry->second = listed;
  } else if (!options_->property) {
    entry->second = legend.fallback().value_or(wall);
  } else if (const auto found = by_property_.find(id); found != by_property_.end()) {
    entry->second = found->second;
  } else {
    // Scenery must not make a cheap road under it dearer.
    entry->second = of_empty_cell() == 1 ? legend.fallback() : legend.fallback().value_or(1);
  }
  return entry->second;
}

std::string TileCosts::unread_properties() const {
  if (options_->property || names_.empty()) {
    return "";
  }
  return concat(
      "the tiles' properties ", listing(names_),
      " were not read; --property makes walls or costs of one, as in collides or walkable=false");
}

void TileCosts::review(std::vector<std::string>& notes) const {
  notes.insert(notes.end(), notes_.begin(), notes_.end());
  if (property_ && !wall_value_ && !has_number_ && names_the_floor(*property_)) {
    notes.push_back(concat("the tiles whose ", quote(*property_),
                           " is true were read as walls; for the reverse, give --property ",
                           *property_, "=false"));
  }
  if (has_zero_ || (has_number_ && !has_other_number_)) {
    notes.emplace_back(
        "a property that is a number is a cost, so 1 is free and 0 is a wall; only true makes a "
        "wall of a tile that collides");
  }
  if (const std::string unread = unread_properties(); !unread.empty()) {
    notes.push_back(unread);
  }
  if (std::ranges::any_of(with_shapes_, [this](std::uint32_t id) { return met_.contains(id); })) {
    notes.emplace_back("the collision shapes of tiles were not read; a tile fills its whole cell");
  }
}

void TileCosts::read_tile_set(const JsonEntry& listed) {
  const std::uint32_t first_id = listed.at("firstgid").whole(1, tile_id_mask);
  const std::string source(listed.text_of("source"));
  if (source.empty()) {
    take_tiles(listed, first_id);
    return;
  }
  const std::filesystem::path path = named_file(listed.place().file, source, "the tile set");
  if (!files_.insert(weakly_canonical(path).string()).second) {
    throw Error(concat("the tile set ", quote(source), " is listed twice"));
  }
  take_tiles(read_document(path).root(), first_id);
}

void TileCosts::take_tiles(const JsonEntry& set, std::uint32_t first_id) {
  for (const JsonEntry& tile : list_or_members(set.find("tileproperties"))) {
    for (const JsonEntry& property : tile.members()) {
      take_property(first_id + local_id(tile), property.key(), property);
    }
  }
  const std::optional<JsonEntry> tiles = set.find("tiles");
  for (const JsonEntry& tile : list_or_members(tiles)) {
    const std::optional<JsonEntry> shapes = tile.find("objectgroup");
    if (shapes && !shapes->items_of("objects").empty()) {
      with_shapes_.insert(first_id + local_id(tile));
    }
    for (const JsonEntry& property : tile.items_of("properties")) {
      if (const std::optional<JsonEntry> value = property.find("value")) {
        take_property(first_id + local_id(tile), property.text_of("name"), *value);
      }
    }
  }
}

void TileCosts::take_property(std::uint32_t id, std::string_view name, const JsonEntry& value) {
  const std::string text = lowercase(trim(value.tree().text));
  all_names_.emplace(name);
  if (parse_field_number(text)) {
    names_.emplace(name);
  }
  if (name == property_ && wall_value_) {
    by_property_[id] = is_same_value(text, *wall_value_) ? wall : 1;
    values_.insert(text);
  } else if (name == property_) {
    take_cost(id, text, value);
  }
}

void TileCosts::take_cost(std::uint32_t id, const std::string& text, const JsonEntry& value) {
  const std::optional<double> number = parse_field_number(text);
  if (text == "true" || text == "false") {
    by_property_[id] = text == "true" ? wall : 1;
  } else if (number && (*number <= 0 || is_valid_cost(*number))) {
    by_property_[id] = *number <= 0 ? wall : *number;
    has_zero_ |= *number == 0;
    has_other_number_ |= *number != 0 && *number != 1;
    has_number_ = true;
  } else {
    throw value.fault(
        fmt::format("{} must be true, false or a cost from {} to {}, not {}; NAME=VALUE makes "
                    "walls of the tiles with one value",
                    quote(property_.value_or("")), min_cell_cost, max_cell_cost, quote(text)));
  }
}

}  // namespace gridpath::tiled
