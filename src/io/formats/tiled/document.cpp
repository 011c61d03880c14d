#include "formats/tiled/document.hpp"

#include <pugixml.hpp>

#include "files/file_name.hpp"

namespace gridpath::tiled {
namespace {

constexpr auto kept_keys = std::to_array<std::string_view>({"capsule",
                                                            "chunks",
                                                            "class",
                                                            "compression",
                                                            "data",
                                                            "ellipse",
                                                            "fillmode",
                                                            "firstgid",
                                                            "gid",
                                                            "grid",
                                                            "height",
                                                            "hexsidelength",
                                                            "id",
                                                            "image",
                                                            "imageheight",
                                                            "imagewidth",
                                                            "infinite",
                                                            "layers",
                                                            "members",
                                                            "name",
                                                            "object",
                                                            "objectTypesFile",
                                                            "objectalignment",
                                                            "objectgroup",
                                                            "objects",
                                                            "offsetx",
                                                            "offsety",
                                                            "orientation",
                                                            "parallaxx",
                                                            "parallaxy",
                                                            "point",
                                                            "polygon",
                                                            "polyline",
                                                            "properties",
                                                            "propertyType",
                                                            "propertyTypes",
                                                            "propertytype",
                                                            "rotation",
                                                            "skewx",
                                                            "skewy",
                                                            "source",
                                                            "staggeraxis",
                                                            "staggerindex",
                                                            "template",
                                                            "text",
                                                            "tileheight",
                                                            "tileoffset",
                                                            "tileproperties",
                                                            "tilerendersize",
                                                            "tiles",
                                                            "tileset",
                                                            "tilesets",
                                                            "tilewidth",
                                                            "type",
                                                            "useAs",
                                                            "value",
                                                            "width",
                                                            "x",
                                                            "y"});

/// Returns the key of the JSON array that would hold this XML element, or "" if none would.
std::string_view list_for(std::string_view element, std::string_view parent) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 7> lists{
      {{"layer", "layers"},
       {"group", "layers"},
       {"objectgroup", "layers"},
       {"imagelayer", "layers"},
       {"tileset", "tilesets"},
       {"tile", "tiles"},
       {"object", "objects"}}};
  const auto found = std::ranges::find(lists, element, [](const auto& pair) { return pair.first; });
  return found == lists.end() || parent == "tile" || parent == "template" ? "" : found->second;
}

class XmlConverter {
 public:
  XmlConverter(std::string_view text, const std::string& file) : text_(text), place_{file, 1} {}

  [[nodiscard]] const Place& place() const { return place_; }

  /// Advances the line number to the byte `offset` of the text. It never moves backwards.
  void move_to(std::ptrdiff_t offset) {
    const std::size_t end = std::clamp<std::size_t>(offset, counted_, text_.size());
    place_.line += std::ranges::count(text_.substr(counted_, end - counted_), '\n');
    counted_ = end;
  }

  JsonTree convert(pugi::xml_node element, int depth = 0) {
    move_to(element.offset_debug());
    if (depth > JsonReader::max_depth) {
      throw Error(concat("the XML nests deeper than the limit of ", JsonReader::max_depth));
    }
    JsonTree object = make(JsonTree::Shape::object, element.name());
    for (const pugi::xml_attribute attribute : element.attributes()) {
      if (std::ranges::count(kept_keys, attribute.name()) > 0) {
        object.children.push_back(scalar(attribute.name(), attribute.value()));
      }
    }
    for (const pugi::xml_node child : element.children()) {
      add_child(child, object, depth + 1);
    }
    return object;
  }

 private:
  [[nodiscard]] JsonTree make(JsonTree::Shape shape, std::string_view key) {
    if (++values_ > max_tree_values) {
      throw Error(concat("the file has more than the limit of ", max_tree_values,
                         " values besides its cells"));
    }
    return {.shape = shape, .key = std::string(key), .line = place_.line};
  }

  [[nodiscard]] JsonTree scalar(std::string_view key, std::string_view text) {
    JsonTree value = make(JsonTree::Shape::scalar, key);
    value.kind = JsonScalar::string;
    value.text = text;
    return value;
  }

  void add_to_list(JsonTree& object, std::string_view key, JsonTree item) {
    auto list = std::ranges::find(object.children, key, &JsonTree::key);
    if (list == object.children.end()) {
      list = object.children.insert(list, make(JsonTree::Shape::array, key));
    }
    list->children.push_back(std::move(item));
  }

  void add_child(pugi::xml_node child, JsonTree& object, int depth) {
    const std::string_view name = child.name();
    if (const std::string_view list = list_for(name, object.key); !list.empty()) {
      JsonTree item = convert(child, depth);
      if (list == "layers") {
        item.children.push_back(scalar("type", name == "layer" ? "tilelayer" : name));
      }
      add_to_list(object, list, std::move(item));
    } else if (name == "properties") {
      for (const pugi::xml_node property : child.children("property")) {
        add_to_list(object, name, convert(property, depth));
      }
    } else if (name == "data") {
      add_data(child, object);
    } else if (name == "polygon" || name == "polyline") {
      object.children.push_back(corners_in(child.attribute("points").value(), name));
    } else if (std::ranges::count(kept_keys, name) > 0) {
      object.children.push_back(convert(child, depth));
    }
  }

  JsonTree corners_in(std::string_view points, std::string_view key) {
    JsonTree corners = make(JsonTree::Shape::array, key);
    for (const std::string_view point : split_words(points)) {
      const std::vector<std::string_view> parts = split(point, ',');
      JsonTree corner = make(JsonTree::Shape::object, "");
      corner.children = {scalar("x", parts.front()),
                         scalar("y", parts.size() == 2 ? parts[1] : "")};
      corners.children.push_back(std::move(corner));
    }
    return corners;
  }

  void add_data(pugi::xml_node data, JsonTree& layer) {
    const std::string_view encoding = data.attribute("encoding").value();
    layer.children.push_back(scalar("compression", data.attribute("compression").value()));
    for (const pugi::xml_node chunk : data.children("chunk")) {
      move_to(chunk.offset_debug());
      JsonTree block = make(JsonTree::Shape::object, "");
      for (const char* const key : {"x", "y", "width", "height"}) {
        block.children.push_back(scalar(key, chunk.attribute(key).value()));
      }
      block.children.push_back(cells_in(chunk, encoding));
      add_to_list(layer, "chunks", std::move(block));
    }
    if (!data.child("chunk")) {
      layer.children.push_back(cells_in(data, encoding));
    }
  }

  JsonTree cells_in(pugi::xml_node holder, std::string_view encoding) {
    const std::string_view text = holder.child_value();
    if (encoding == "base64") {
      return scalar("data", text);
    }
    if (!encoding.empty() && encoding != "csv") {
      throw Error(concat("the encoding ", quote(encoding), " is neither csv nor base64"));
    }
    JsonTree data = make(JsonTree::Shape::array, "data");
    for (const pugi::xml_node tile : holder.children("tile")) {
      data.cells.push_back(tile_id(tile.attribute("gid").as_string("0")));
    }
    constexpr std::string_view gaps = ", \t\r\n";
    for (std::size_t at = 0; (at = text.find_first_not_of(gaps, at)) != std::string_view::npos;) {
      const std::string_view word = text.substr(at, text.find_first_of(gaps, at) - at);
      data.cells.push_back(tile_id(word));
      at += word.size();
    }
    return data;
  }

  static std::uint32_t tile_id(std::string_view text) {
    if (const std::optional<std::uint32_t> id = parse_number<std::uint32_t>(text)) {
      return *id;
    }
    throw Error(quote(text) + " is not a tile id; export the map again");
  }

  std::string_view text_;
  Place place_;
  std::size_t counted_ = 0;
  std::size_t values_ = 0;
};

}  // namespace

TreeBuilder::Filter tree_filter() { return {kept_keys, "data", max_tree_values}; }

/// This is safe on any input: pugixml expands no custom entities, and opens no other file.
JsonTree read_xml(InputFile& input) {
  constexpr std::ptrdiff_t most_parts = 16'000'000;
  const std::string_view text = input.take_rest(std::size_t{1} << 28);
  if (std::ranges::count(text, '<') + std::ranges::count(text, '=') > most_parts) {
    throw FileError({input.name()},
                    concat("the XML passes the limit of ", most_parts,
                           " tags and attributes; save its layers as CSV or base64"));
  }
  XmlConverter converter(text, input.name());
  return locating_errors(converter.place(), [&] {
    pugi::xml_document document;
    if (const pugi::xml_parse_result result = document.load_buffer(text.data(), text.size());
        !result) {
      converter.move_to(result.offset);
      throw Error(text.empty() ? "the file is empty"
                               : concat("this is not valid XML: ", result.description()));
    }
    return converter.convert(document.document_element());
  });
}

Document read_document(const std::filesystem::path& path) {
  InputFile input(path);
  const bool is_json = format_extension(path).find('j') != std::string::npos;
  return {input.name(), is_json ? read_json_tree(input, tree_filter()) : read_xml(input)};
}

}  // namespace gridpath::tiled
