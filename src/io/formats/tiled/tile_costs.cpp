#include "formats/tiled/tile_costs.hpp"

#include <ranges>

#include "formats/common/cell_reader.hpp"
#include "formats/common/layers.hpp"

namespace gridpath::tiled {
namespace {

/// True if a property has the lower-case value `wanted`. Numbers match by value, and true is 1.
bool has_value(const Property& property, std::string_view wanted) {
  const std::string text = property.text();
  const std::optional<double> number = parse_field_number(text);
  // An enum may hold several of its values at once, with commas between them.
  return text == wanted || (number && number == parse_field_number(wanted)) ||
         (!property.type.empty() && std::ranges::count(split(text, ','), wanted) > 0);
}

bool is_boolean(std::string_view text) { return text == "true" || text == "false"; }

std::string listing(const std::set<std::string>& words) {
  return quoted_list(std::vector(words.begin(), words.end()));
}

/// Returns the values, by name, of the boolean and numeric properties, which could give costs.
std::map<std::string, std::string> costs_among(const std::vector<Property>& properties) {
  std::map<std::string, std::string> costs;
  for (const Property& property : properties) {
    if (parse_field_number(property.text())) {
      costs.emplace(property.name, property.text());
    }
  }
  return costs;
}

constexpr std::string_view zero_off_tiles = "make it -1 for a wall, or 1 for free ground";

}  // namespace

TileCosts::TileCosts(const JsonEntry& map, const TileSets& sets, const ReadOptions& options)
    : sets_(&sets), options_(&options), finder_(map.place().file) {
  options.legend.require_each(
      [&](const Legend::Entry& entry) {
        return entry.has_whole_number_in({0, tile_id_mask}) ||
               (entry.has_whole_number_in({-1, -1}) && entry.cost == of_empty_cell());
      },
      "in a Tiled map 0 is the empty cell, and tiles have ids from 1, without their flips");
  if (options.property) {
    const std::size_t sign = options.property->find('=');
    property_ = options.property->substr(0, sign);
    if (sign != std::string::npos) {
      wall_value_ = lowercase(trim(std::string_view(*options.property).substr(sign + 1)));
    }
  }
  survey_tiles();
}

/// Records the properties of all tiles and tile sets, including tiles that the map does not use.
void TileCosts::survey_tiles() {
  const auto take = [this](const Lookup& found) {
    if (found.property) {
      cost_of(*found.property);
    } else if (undefined_class_.empty()) {
      undefined_class_ = found.undefined_class;
    }
  };
  for (const auto& [id, tile] : sets_->tiles()) {
    take(on_tile(id));
    std::ranges::copy(costs_among(tile.properties) | std::views::keys,
                      std::inserter(cost_names_, cost_names_.end()));
  }
  for (const JsonEntry& set : sets_->sets()) {
    take(on_set(set));
  }
}

/// Returns the empty cell's cost. A legend may list it as 0, or as -1 as Tiled's CSV does.
double TileCosts::of_empty_cell() const {
  return options_->legend.find_number(0).value_or(options_->legend.find("-1").value_or(1));
}

bool TileCosts::is_walled_by_shapes(std::uint32_t id) const {
  return options_->shapes && !sets_->tile(id).shapes.empty() && !options_->legend.find_number(id);
}

Lookup TileCosts::written_in(const std::vector<Property>& properties) {
  if (!property_) {
    return {};
  }
  // This bounds the properties examined, since any number of objects can share one long list.
  constexpr std::size_t limit = 20'000'000;
  properties_seen_ += properties.size();
  if (properties_seen_ > limit) {
    throw Error(concat("the tiles, layers and objects pass the limit of ", limit,
                       " properties between them"));
  }
  for (const Property& property : properties) {
    all_names_.insert(property.name);
  }
  return finder_.among(properties, *property_);
}

Lookup TileCosts::default_in(std::string_view type, std::string_view use) {
  return property_ ? finder_.in_class(type, use, *property_) : Lookup();
}

Lookup TileCosts::on_set(const JsonEntry& set) {
  const Lookup written = written_in(properties_of(set));
  return written.property ? written : default_in(set.text_of("class"), "tileset");
}

Lookup TileCosts::on_tile(std::uint32_t id) {
  const Tile& tile = sets_->tile(id);
  Lookup found = written_in(tile.properties);
  if (!found.property) {
    found.or_else(default_in(tile.class_name, "tile"));
  }
  return found;
}

Lookup TileCosts::written_on(const Object& object) {
  Lookup found = written_in(properties_of(object.own));
  return object.base ? found.or_else(written_in(properties_of(*object.base))) : found;
}

std::optional<Property> TileCosts::require_resolved(const Lookup& found,
                                                    std::string_view holder) const {
  if (!found.undefined_class.empty()) {
    throw Error(concat(holder, ": ", finder_.explain_undefined(found.undefined_class)));
  }
  return found.property;
}

std::optional<Property> TileCosts::property_of(const Layer& layer) {
  for (const Layer* holder = &layer; holder != nullptr && property_; holder = holder->group) {
    Lookup found = written_in(properties_of(holder->entry));
    if (!found.property) {
      found.or_else(default_in(holder->entry.text_of("class"), "layer"));
    }
    if (std::optional<Property> property = require_resolved(found, "the layer or its group")) {
      cost_of(*property);
      return property;
    }
  }
  return std::nullopt;
}

std::optional<double> TileCosts::of_tile(std::uint32_t id,
                                         const std::optional<Property>& of_layer) {
  if (!property_ || options_->legend.find_number(id) || is_walled_by_shapes(id)) {
    return cost_with(id, std::nullopt);
  }
  const std::string_view name = *property_;
  Lookup found = on_tile(id);
  if (const std::optional<JsonEntry> set = sets_->set_of(id); set && !found.property) {
    found.or_else(on_set(*set));
  }
  const std::optional<Property> own = require_resolved(found, concat("tile ", id));
  if (own && of_layer && cost_of(*own) != cost_of(*of_layer)) {
    throw Error(concat(quote(name), " is ", quote(of_layer->text()), " on the layer but ",
                       quote(own->text()), " on its tile ", id,
                       "; leave the layer out with --layer, or settle the tile, as in --legend '",
                       id, "=wall'"));
  }
  return cost_with(id, own ? own : of_layer);
}

std::optional<double> TileCosts::of_tile_object(const Object& object, std::uint32_t id,
                                                const std::optional<Property>& of_layer) {
  if (!property_ || options_->legend.find_number(id) || is_walled_by_shapes(id)) {
    return cost_with(id, std::nullopt);
  }
  const Tile& tile = sets_->tile(id);
  Lookup found = written_on(object);
  found.or_else(written_in(tile.properties));
  if (!found.property) {
    const std::string_view type = object.class_name();
    found.or_else(default_in(type.empty() ? tile.class_name : type, "object"));
  }
  const std::optional<Property> own = require_resolved(found, concat("an object of tile ", id));
  return own ? cost_with(id, own) : of_tile(id, of_layer);
}

std::optional<double> TileCosts::of_object(const Object& object,
                                           const std::optional<Property>& of_layer) {
  // An object's class may lack a definition here, since nothing is silently made free: a shape
  // without the property is a wall if the user has named its layer, and is otherwise refused.
  Lookup found = written_on(object);
  if (!found.property) {
    found = default_in(object.class_name(), "object");
  }
  if (found.property) {
    return cost_in_use(*found.property, zero_off_tiles);
  }
  const bool takes_layers = of_layer && object.is_shape();
  return takes_layers ? std::optional(cost_in_use(*of_layer, zero_off_tiles)) : std::nullopt;
}

std::optional<double> TileCosts::cost_with(std::uint32_t id,
                                           const std::optional<Property>& property) {
  used_ids_.insert(id);
  const Legend& legend = options_->legend;
  if (const std::optional<double> listed = legend.find_number(id)) {
    return listed;
  }
  if (is_walled_by_shapes(id)) {
    return wall;
  }
  if (property) {
    return cost_in_use(*property,
                       concat("say which with --legend '", id, "=wall' or '", id, "=1'"));
  }
  if (!is_selective()) {
    return legend.fallback().value_or(wall);
  }
  // An unmarked tile is decoration, and gets no cost that could override a cheap road under it.
  return of_empty_cell() == 1 ? legend.fallback() : legend.fallback().value_or(1);
}

double TileCosts::cost_of(const Property& property) {
  const std::string text = property.text();
  values_.insert(text);
  if (wall_value_) {
    const bool is_wall = has_value(property, *wall_value_);
    has_wall_value_ |= is_wall;
    return is_wall ? wall : 1;
  }
  if (is_boolean(text)) {
    return text == "true" ? wall : 1;
  }
  const double number = parse_field_number(text).value_or(std::nan(""));
  const bool is_wall = number <= 0;
  if (!is_wall && !is_valid_cost(number)) {
    throw property.entry.fault(
        fmt::format("{} must be true, false or a cost from {:g} to {:g}, not {}; NAME=VALUE makes "
                    "walls of the tiles with one value",
                    quote(property.name), min_cell_cost, max_cell_cost, quote(text)));
  }
  has_number_besides_0_and_1_ |= number != 0 && number != 1;
  return is_wall ? wall : number;
}

double TileCosts::cost_in_use(const Property& property, std::string_view advice) {
  const double cost = cost_of(property);
  if (wall_value_ || is_boolean(property.text())) {
    return cost;
  }
  uses_number_ = true;
  if (parse_field_number(property.text()) == 0) {
    const std::string name = printable(property_.value_or(""));
    throw property.entry.fault(
        concat(quote(name), " is 0, which may be a wall or free ground; ", advice,
               ". If it is no cost, name the value of walls, as in --property ", name, "=1"));
  }
  return cost;
}

bool TileCosts::is_written_on(const JsonEntry& holder) const {
  return property_ && std::ranges::count(properties_of(holder), *property_, &Property::name) > 0;
}

std::string TileCosts::unread_properties() const {
  if (property_ || cost_names_.empty()) {
    return "";
  }
  return concat(
      "the tiles' properties ", listing(cost_names_),
      " were not read; --property makes walls or costs of one, as in collides or walkable=false");
}

void TileCosts::require_property() const {
  const std::string name = property_.value_or("");
  if (values_.empty()) {
    throw Error(concat(
        "no tile has the property ", quote(name), ", nor has a layer or object that was read",
        all_names_.empty() ? "" : "; they have ", listing(all_names_),
        undefined_class_.empty() ? "" : "; " + finder_.explain_undefined(undefined_class_)));
  }
  if (!wall_value_ || has_wall_value_) {
    return;
  }
  // No tile has the value given for walls. That is a mistake unless it is a boolean, since many
  // tile sets put `walkable=true` on the floor and nothing on the walls.
  const bool may_mark_floor = is_boolean(*wall_value_);
  if (!may_mark_floor || !options_->legend.fallback()) {
    throw Error(concat(
        "no tile's ", quote(name), " is ", quote(*wall_value_), "; they have ", listing(values_),
        may_mark_floor ? ". To make walls of the tiles without it, add --legend '*=wall'" : ""));
  }
}

void TileCosts::require_clear_choice() const {
  const auto has_shapes = [](const auto& entry) { return !entry.second.shapes.empty(); };
  if (options_->shapes && std::ranges::none_of(sets_->tiles(), has_shapes)) {
    throw Error(
        "no tile has collision shapes for --shapes to read; the shapes of an object layer are read "
        "with --layer");
  }
  if (!property_) {
    return;
  }
  require_property();
  if (wall_value_ || has_number_besides_0_and_1_) {
    return;
  }
  const std::string name = printable(*property_);
  if (names_free_cells(name)) {
    throw Error(concat(quote(name), " seems to mark the floor, but true would make a wall; give",
                       " --property ", name, "=false, or ", name, "=true if that is meant"));
  }
  if (uses_number_) {
    throw Error(concat(quote(name), " is 1, which may be a cost or mean true; for walls give",
                       " --property ", name, "=1"));
  }
}

bool TileCosts::has_used_shapes() const {
  return std::ranges::any_of(used_ids_,
                             [this](std::uint32_t id) { return !sets_->tile(id).shapes.empty(); });
}

void TileCosts::require_tiles_alike() const {
  if (used_ids_.empty()) {
    return;
  }
  constexpr std::string_view otherwise = ", and --legend '*=wall' makes a wall of every tile";
  const Tile& first = sets_->tile(*used_ids_.begin());
  const std::map<std::string, std::string> first_costs = costs_among(first.properties);
  for (const std::uint32_t id : used_ids_) {
    const Tile& tile = sets_->tile(id);
    if (tile.shapes.empty() != first.shapes.empty()) {
      throw Error(concat(
          "only some tiles have collision shapes; --shapes makes walls of just those", otherwise));
    }
    if (costs_among(tile.properties) != first_costs) {
      throw Error(concat("the tiles differ in their properties ", listing(cost_names_),
                         "; --property makes walls or costs of one", otherwise));
    }
  }
}

void TileCosts::review(std::vector<std::string>& notes) const {
  if (const std::string unread = unread_properties(); !unread.empty()) {
    notes.push_back(unread);
  }
  if (!options_->shapes && has_used_shapes()) {
    notes.emplace_back(
        "the collision shapes of tiles were not read; --shapes makes walls of such tiles");
  }
}

}  // namespace gridpath::tiled
