#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "formats/tiled/document.hpp"

namespace gridpath::tiled {

/// Describes a custom property of a tile, tile set, layer or object, or a member of a class.
struct Property {
  std::string name;
  /// The value is absent for a property of a class type in XML, which lists the members instead.
  std::optional<JsonEntry> value;
  /// This is the name of the property's enum or class, if it has one.
  std::string type;
  JsonEntry entry;

  /// Returns the value in lower case.
  [[nodiscard]] std::string text() const;
};

/// Returns the properties that are written on `holder` itself, without inherited ones.
[[nodiscard]] std::vector<Property> properties_of(const JsonEntry& holder);
/// Returns a property for each member of a JSON object, named by its key.
[[nodiscard]] std::vector<Property> properties_by_key(const JsonEntry& object);

struct Lookup {
  std::optional<Property> property;
  /// This names a class that might give the property a default, but whose definition is missing.
  std::string undefined_class;

  /// Takes on the result `next` if this look-up met neither the property nor an undefined class.
  Lookup& or_else(Lookup next);
};

/// Looks for properties, and for their defaults in the classes of a map's project. The project is
/// read only once a class is met.
class PropertyFinder {
 public:
  explicit PropertyFinder(std::string map_file) : map_file_(std::move(map_file)) {}

  /// Looks for the property `name`, which may be a member of a class property, as in `body.solid`.
  [[nodiscard]] Lookup among(const std::vector<Property>& properties, std::string_view name);
  /// Looks for the default of the property `name` in the class `type`. `use` says what has the
  /// class, in the project's words: tile, tileset, layer, object or property.
  [[nodiscard]] Lookup in_class(std::string_view type, std::string_view use, std::string_view name);

  /// Returns a message that says why the class `type` is undefined, and how to mend that.
  [[nodiscard]] std::string explain_undefined(std::string_view type) const;

 private:
  void read_projects();
  [[nodiscard]] Lookup in_projects(std::string_view type, std::string_view use,
                                   std::string_view name);

  std::string map_file_;
  bool has_searched_ = false;
  /// This holds the Tiled project files of the map's folder, or of the nearest one above with any.
  std::deque<Document> projects_;
  std::multimap<std::string, JsonEntry, std::less<>> classes_;
  /// Projects from before Tiled 1.9 may keep the classes of tiles and objects in this file.
  std::string object_types_file_;
  /// This caches class defaults, by class name, kind of owner (such as "tile") and property name.
  std::map<std::tuple<std::string, std::string, std::string>, Lookup> defaults_;
};

}  // namespace gridpath::tiled
