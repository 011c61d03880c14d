#include "formats/tiled/properties.hpp"

#include <set>

#include "files/input_file.hpp"

namespace gridpath::tiled {
namespace {

std::vector<Property> properties_in_list(const std::vector<JsonEntry>& list) {
  std::vector<Property> properties;
  properties.reserve(list.size());
  for (const JsonEntry& entry : list) {
    // Maps and projects spell this key differently.
    const char* const type = entry.find("propertyType") ? "propertyType" : "propertytype";
    properties.push_back({std::string(entry.text_of("name")), entry.find("value"),
                          std::string(entry.text_of(type)), entry});
  }
  return properties;
}

/// Returns the members of a class property. Tiled writes only those that differ from the defaults.
std::vector<Property> members_of(const Property& property) {
  if (!property.value) {
    return properties_of(property.entry);
  }
  return property.value->tree().shape == JsonTree::Shape::object
             ? properties_by_key(*property.value)
             : std::vector<Property>();
}

bool is_used_as(const JsonEntry& type, std::string_view use) {
  return !type.find("useAs") ||
         std::ranges::any_of(type.items_of("useAs"),
                             [&](const JsonEntry& listed) { return listed.tree().text == use; });
}

std::set<std::filesystem::path> nearest_projects(const std::filesystem::path& map) {
  std::set<std::filesystem::path> found;
  std::filesystem::path folder = absolute(map).lexically_normal();
  while (found.empty() && folder.has_relative_path()) {
    folder = folder.parent_path();
    std::error_code unreadable;
    for (const auto& entry : std::filesystem::directory_iterator(folder, unreadable)) {
      if (entry.path().filename().string().ends_with(".tiled-project") &&
          entry.is_regular_file(unreadable)) {
        found.insert(entry.path());
      }
    }
  }
  return found;
}

}  // namespace

std::string Property::text() const { return value ? lowercase(trim(value->tree().text)) : ""; }

std::vector<Property> properties_of(const JsonEntry& holder) {
  const std::optional<JsonEntry> properties = holder.find("properties");
  if (!properties) {
    return {};
  }
  // Versions before 1.2 wrote an object where later ones have a list.
  return properties->tree().shape == JsonTree::Shape::object
             ? properties_by_key(*properties)
             : properties_in_list(properties->items());
}

std::vector<Property> properties_by_key(const JsonEntry& object) {
  std::vector<Property> properties;
  for (const JsonEntry& member : object.members()) {
    properties.push_back({member.key(), member, "", member});
  }
  return properties;
}

Lookup& Lookup::or_else(Lookup next) {
  if (!property && undefined_class.empty()) {
    *this = std::move(next);
  }
  return *this;
}

Lookup PropertyFinder::among(const std::vector<Property>& properties, std::string_view name) {
  if (const auto found = std::ranges::find(properties, name, &Property::name);
      found != properties.end()) {
    if (const std::optional<JsonEntry>& value = found->value;
        value ? !value->is_scalar() : !found->type.empty()) {
      throw found->entry.fault(concat(quote(name), " is a class or a list; name a member, as in",
                                      " --property ", printable(name), ".MEMBER"));
    }
    return {.property = *found};
  }
  const auto outer = std::ranges::find_if(
      properties, [&](const Property& property) { return name.starts_with(property.name + '.'); });
  if (outer == properties.end()) {
    return {};
  }
  const std::string_view member = name.substr(outer->name.size() + 1);
  const Lookup written = among(members_of(*outer), member);
  return written.property ? written : in_class(outer->type, "property", member);
}

Lookup PropertyFinder::in_class(std::string_view type, std::string_view use,
                                std::string_view name) {
  if (type.empty()) {
    return {};
  }
  const std::tuple<std::string, std::string, std::string> key(type, use, name);
  if (!defaults_.contains(key)) {
    defaults_.emplace(key, in_projects(type, use, name));
  }
  return defaults_.at(key);
}

Lookup PropertyFinder::in_projects(std::string_view type, std::string_view use,
                                   std::string_view name) {
  read_projects();
  std::vector<Lookup> defaults;
  for (auto [entry, end] = classes_.equal_range(type); entry != end; ++entry) {
    if (is_used_as(entry->second, use)) {
      defaults.push_back(among(properties_in_list(entry->second.items_of("members")), name));
    }
  }
  if (defaults.empty()) {
    // If the project was read and does not define the class, it is just a name without defaults.
    const bool is_label = !projects_.empty() && object_types_file_.empty();
    return {.undefined_class = std::string(is_label ? "" : type)};
  }
  const auto text_of = [](const Lookup& found) {
    return found.property ? found.property->text() : "";
  };
  if (std::ranges::count(defaults, text_of(defaults.front()), text_of) < std::ssize(defaults)) {
    throw Error(concat("the projects beside ", printable(projects_.front().file),
                       " give the class ", quote(type),
                       " different defaults; keep one project in that folder"));
  }
  return defaults.front();
}

void PropertyFinder::read_projects() {
  if (std::exchange(has_searched_, true)) {
    return;
  }
  for (const std::filesystem::path& path : nearest_projects(map_file_)) {
    InputFile input(path);
    projects_.push_back({input.name(), read_json_tree(input, tree_filter())});
    const JsonEntry project = projects_.back().root();
    for (const JsonEntry& type : project.items_of("propertyTypes")) {
      if (type.find("members")) {
        classes_.emplace(type.text_of("name"), type);
      }
    }
    if (const std::string_view file = project.text_of("objectTypesFile"); !file.empty()) {
      object_types_file_ = file;
    }
  }
}

std::string PropertyFinder::explain_undefined(std::string_view type) const {
  if (!projects_.empty()) {
    return concat("the defaults of the class ", quote(type), " may be in the object types file ",
                  quote(object_types_file_),
                  ", which is not read; save the project with Tiled 1.9 or later");
  }
  return concat("the class ", quote(type),
                " may give the property a default, and no .tiled-project was found beside or above "
                "the map; put the project there, or one that holds just {} if the class has none");
}

}  // namespace gridpath::tiled
