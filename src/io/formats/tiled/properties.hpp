#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "formats/tiled/document.hpp"

namespace gridpath::tiled {

/// A custom property of a tile, tile set, layer or object, or a member of a class.
struct Property {
  std::string name;
  /// Absent for a property whose members XML lists.
  std::optional<JsonEntry> value;
  /// The name of its enum or class, if it has one.
  std::string type;
  JsonEntry entry;

  /// The value in lower case.
  [[nodiscard]] std::string text() const;
};

/// Those that are written on `holder` itself.
[[nodiscard]] std::vector<Property> properties_of(const JsonEntry& holder);
/// Those of a JSON object whose keys are the names.
[[nodiscard]] std::vector<Property> properties_by_key(const JsonEntry& object);

/// The outcome of looking for a property.
struct Lookup {
  std::optional<Property> property;
  /// A class that might give the property a default, but whose definition is not at hand.
  std::string undefined_class;

  /// Takes `next` if nothing has been found so far.
  Lookup& or_else(Lookup next);
};

/// Looks for properties, and for their defaults in the classes of a map's project. The project is
/// read only once a class is met.
class PropertyFinder {
 public:
  explicit PropertyFinder(std::string map_file) : map_file_(std::move(map_file)) {}

  /// `name` may be that of a member of a property that is a class, as in `body.solid`.
  [[nodiscard]] Lookup among(const std::vector<Property>& properties, std::string_view name);
  /// `use` is what has the class, in the project's words: tile, tileset, layer, object or property.
  [[nodiscard]] Lookup in_class(std::string_view type, std::string_view use, std::string_view name);

  /// Says why a class is undefined, and how to mend that.
  [[nodiscard]] std::string explain_undefined(std::string_view type) const;

 private:
  void read_projects();
  [[nodiscard]] Lookup in_projects(std::string_view type, std::string_view use,
                                   std::string_view name);

  std::string map_file_;
  bool has_searched_ = false;
  /// All those in the nearest folder that has any.
  std::deque<Document> projects_;
  std::multimap<std::string, JsonEntry, std::less<>> classes_;
  /// Projects from before Tiled 1.9 may keep the classes of tiles and objects in this file.
  std::string object_types_file_;
  /// By class, use and name.
  std::map<std::tuple<std::string, std::string, std::string>, Lookup> defaults_;
};

}  // namespace gridpath::tiled
