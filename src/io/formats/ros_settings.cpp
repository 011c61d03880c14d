#include "formats/ros_settings.hpp"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <cmath>
#include <set>

#include "files/file_error.hpp"
#include "files/text.hpp"
#include "support/names.hpp"

namespace gridpath {
namespace {

/// Reads a ROS map's keys. It never traverses the tree, so YAML aliases are never expanded.
class RosKeys {
 public:
  RosKeys(const YAML::Node& root, std::string file, std::vector<std::string>& notes)
      : root_(root), file_(std::move(file)), notes_(&notes) {
    if (!root.IsMap()) {
      throw Error("expected a ROS map's keys, such as 'image: map.pgm', each on a line");
    }
    std::set<std::string> keys;
    for (const auto& member : root) {
      if (!keys.insert(member.first.Scalar()).second) {
        throw fault(member.first, quote(member.first.Scalar()), "only once");
      }
    }
  }

  [[nodiscard]] RosSettings settings() const {
    const RosSettings read{.image = required("image").Scalar(),
                           .frame = frame(),
                           .mode = mode(),
                           .negate = negate(),
                           .occupied_thresh = share("occupied_thresh", 0.65),
                           .free_thresh = share("free_thresh", 0.196)};
    if (read.image.empty()) {
      throw fault(root_["image"], "image", "a file's name");
    }
    if (read.free_thresh > read.occupied_thresh) {
      throw fault(root_, "free_thresh", "no more than occupied_thresh");
    }
    return read;
  }

 private:
  [[nodiscard]] FileError fault(const YAML::Node& node, std::string_view key,
                                std::string_view expected) const {
    return {{file_, static_cast<std::size_t>(node.Mark().line) + 1},
            fmt::format("{}: expected {}", key, expected)};
  }

  [[nodiscard]] YAML::Node required(const char* key) const {
    if (!root_[key]) {
      throw Error(fmt::format("the key '{}' of a ROS map is missing", key));
    }
    return root_[key];
  }

  [[nodiscard]] double number(const YAML::Node& node, const char* key, double low,
                              double high) const {
    const std::optional<double> value = parse_number<double>(node.Scalar());
    if (value && *value >= low && *value <= high) {
      return *value;
    }
    throw fault(node, key,
                fmt::format("a number from {:g} to {:g}, not {}", low, high, quote(node.Scalar())));
  }

  [[nodiscard]] bool is_given(const char* key, double otherwise) const {
    if (!root_[key]) {
      notes_->push_back(fmt::format("{} is missing, and was taken as {}", key, otherwise));
    }
    return root_[key].IsDefined();
  }

  [[nodiscard]] double share(const char* key, double usual) const {
    return is_given(key, usual) ? number(root_[key], key, 0, 1) : usual;
  }

  [[nodiscard]] bool negate() const {
    bool is_set = false;
    if (!is_given("negate", 0) || YAML::convert<bool>::decode(root_["negate"], is_set)) {
      return is_set;
    }
    return number(root_["negate"], "negate", 0, 1) != 0;
  }

  [[nodiscard]] RosMode mode() const {
    const YAML::Node node = root_["mode"];
    if (const auto known = from_name<RosMode>(node ? lowercase(node.Scalar()) : "trinary")) {
      return *known;
    }
    throw fault(node, "mode", "trinary, scale or raw");
  }

  [[nodiscard]] Frame frame() const {
    constexpr double far = 1e9;
    const YAML::Node origin = required("origin");
    if (!origin.IsSequence() || origin.size() != 3) {
      throw fault(origin, "origin", "[x, y, yaw]");
    }
    // Some versions of the map saver write nan for the yaw of a map that is not turned.
    const bool lacks_yaw = lowercase(origin[2].Scalar()).ends_with("nan");
    if (lacks_yaw) {
      notes_->emplace_back("the origin's yaw is not a number, and was taken as 0");
    }
    return {
        .origin = {number(origin[0], "origin", -far, far), number(origin[1], "origin", -far, far)},
        .cell_size = number(required("resolution"), "resolution", 1 / far, far),
        .yaw = lacks_yaw ? 0 : number(origin[2], "origin", -far, far)};
  }

  YAML::Node root_;
  std::string file_;
  std::vector<std::string>* notes_;
};

/// Returns the file's text with LF for every line end, since yaml-cpp does not know CR, and with
/// plain spaces after colons, where a copy from a web page may have non-breaking ones.
std::string plain_text(InputFile& input) {
  std::string text(input.take_rest(std::size_t{1} << 16));
  for (const auto& [odd, plain] : {std::pair("\r\n", "\n"), {"\r", "\n"}, {":\xc2\xa0", ": "}}) {
    text = replace_all(std::move(text), odd, plain);
  }
  return text;
}

}  // namespace

/// Reads the YAML file of a ROS map, and adds a note for each value that had to be assumed.
RosSettings read_ros_settings(InputFile& input, std::vector<std::string>& notes) {
  try {
    return RosKeys(YAML::Load(plain_text(input)), input.name(), notes).settings();
  } catch (const YAML::Exception& error) {
    throw FileError({input.name(), static_cast<std::size_t>(error.mark.line) + 1},
                    "this is not valid YAML: " + printable(error.msg));
  }
}

}  // namespace gridpath
