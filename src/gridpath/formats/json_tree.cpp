#include "gridpath/formats/json_tree.hpp"

#include <fmt/format.h>

#include <set>
#include <string_view>
#include <utility>

#include "gridpath/files/file_error.hpp"
#include "gridpath/files/input_file.hpp"
#include "gridpath/files/text.hpp"

namespace gridpath {
namespace {

class TreeBuilder final : public JsonHandler {
 public:
  explicit TreeBuilder(const Place& place) : place_(&place) {}

  void on_begin(bool is_array) override {
    open_.push_back(next(is_array ? JsonTree::Shape::array : JsonTree::Shape::object));
    keys_.emplace_back();
  }

  void on_end() override {
    JsonTree done = std::move(open_.back());
    open_.pop_back();
    keys_.pop_back();
    open_.back().children.push_back(std::move(done));
  }

  void on_key(std::string_view key) override {
    key_ = key;
    if (!keys_.back().insert(key_).second) {
      throw Error(fmt::format("the key {} is given twice", quote(key)));
    }
  }

  void on_scalar(JsonScalar kind, std::string_view text) override {
    JsonTree& scalar = open_.back().children.emplace_back(next(JsonTree::Shape::scalar));
    scalar.kind = kind;
    scalar.text = text;
  }

  JsonTree finish() && { return std::move(open_.front().children.front()); }

 private:
  JsonTree next(JsonTree::Shape shape) {
    return {.shape = shape, .key = std::exchange(key_, {}), .line = place_->line};
  }

  const Place* place_;
  /// The first stands for the file.
  std::vector<JsonTree> open_{1};
  std::vector<std::set<std::string>> keys_;
  std::string key_;
};

}  // namespace

JsonTree read_json_tree(const std::filesystem::path& path) {
  InputFile input(path);
  JsonReader reader(input);
  TreeBuilder builder(reader.place());
  reader.read_document(builder);
  return std::move(builder).finish();
}

}  // namespace gridpath
