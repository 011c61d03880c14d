#include "formats/tiled/layer_readers.hpp"
#include "formats/tiled/tile_sets.hpp"

namespace gridpath::tiled {

ObjectLayers::Outcome ObjectLayers::lay(const Layer& layer, bool is_named) {
  TileCosts& costs = *context_->costs;
  const std::optional<Property> of_layer = costs.property_of(layer);
  Outcome outcome;
  for (const JsonEntry& entry : layer.entry.items_of("objects")) {
    const Object object = templates_->resolve(entry);
    const std::uint32_t flagged_id = context_->sets->flagged_id_of(object);
    const std::uint32_t id = flagged_id & tile_id_mask;
    std::optional<double> cost;
    if (id == 0) {
      cost = costs.of_object(object, of_layer);
    } else if (is_named || costs.is_selective() || context_->options->legend.find_number(id)) {
      cost = costs.of_tile_object(object, id, of_layer);
    } else {
      outcome.is_ambiguous = true;
    }
    if (!cost && object.is_shape()) {
      const bool is_wall = is_named || (context_->options->thin && object.outline().is_line);
      cost = is_wall ? std::optional(wall) : std::nullopt;
      outcome.is_ambiguous |= !is_wall;
    }
    if (cost) {
      lay_object(object, flagged_id, *cost, layer);
      outcome.has_laid = true;
    } else if (is_named && id == 0) {
      ++passed_over_;
    }
  }
  return outcome;
}

std::vector<Outline> ObjectLayers::outlines_of(const Object& object, std::uint32_t flagged_id,
                                               double cost, const Projection& projection) const {
  const std::uint32_t id = flagged_id & tile_id_mask;
  if (id == 0) {
    Outline outline = object.outline_on_screen(projection);
    if (outline.is_line && cost != wall && cost != 1) {
      throw object.own.fault("a line or a point can be a wall, but has no area for a cost");
    }
    return {std::move(outline)};
  }
  const TileImage image = TileImage::of_object(*context_->sets, flagged_id, projection, object);
  std::vector<Outline> outlines;
  if (context_->costs->is_walled_by_shapes(id)) {
    outlines = image.collision_shapes();
  } else if (projection.kind == Projection::Kind::orthogonal) {
    outlines = {image.box()};
  } else if (cost != 1) {
    throw object.own.fault(
        "on a map that is not orthogonal the image of a tile object does not tell its cells; give "
        "its tile collision shapes and use --shapes, or leave its layer out with --layer");
  }
  for (Outline& outline : outlines) {
    outline = object.placed(outline, projection);
  }
  return outlines;
}

void ObjectLayers::lay_object(const Object& object, std::uint32_t flagged_id, double cost,
                              const Layer& layer) {
  if (layer.has_parallax && !context_->options->footprint && cost != 1) {
    throw Error(std::string(parallax_fault));
  }
  const Projection projection = Projection::of(context_->map);
  const auto in_cells = [&](PlanePoint corner) {
    const PlanePoint cell =
        projection.in_cells({corner.x + layer.offset.x, corner.y + layer.offset.y});
    return PlanePoint{cell.x - context_->origin.x, cell.y - context_->origin.y};
  };
  bool has_reached = false;
  for (const Outline& on_screen : outlines_of(object, flagged_id, cost, projection)) {
    Outline outline = on_screen.moved(in_cells);
    const bool is_point = outline.is_line && !object.is_shape() && flagged_id == 0;
    if (context_->options->thin && outline.is_line && !is_point) {
      has_reached |= cost == wall && context_->shapes->add_line(outline);
      continue;
    }
    if (!context_->shapes->is_square()) {
      has_reached |= context_->shapes->fill(outline, cost);
      continue;
    }
    if (is_point) {
      // A point on the border of cells belongs to the cell to the right and below.
      const PlanePoint point = outline.corners.front();
      outline.corners = {
          {std::floor(point.x + cell_tolerance) + 0.5, std::floor(point.y + cell_tolerance) + 0.5}};
    }
    has_reached |= context_->filler->fill(outline, cost);
  }
  passed_over_ += has_reached || cost != wall ? 0 : 1;
}

void ObjectLayers::review(std::vector<std::string>& notes) const {
  if (passed_over_ > 0) {
    notes.push_back(concat(counted(passed_over_, "object"),
                           " made no wall; points, texts and shapes off the map make none"));
  }
}

}  // namespace gridpath::tiled
