#include <fmt/format.h>

#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "draw/pictures.hpp"
#include "grid/extent.hpp"
#include "gridpath/observer.hpp"

namespace gridpath {
namespace {

constexpr std::string_view trace_opening = R"({"version":"1.4.0",
"views":{"main":[{"$":"rect","x":"${{ $.x }}","y":"${{ $.y }}","width":1,"height":1,"alpha":1,
"fill":"${{ ({source:'#009e73',destination:'#9628aa',generate:'#f0c850',expand:'#2896e6',solution:'#d54000'})[$.type] }}"}]},
"pivot":{"x":"${{ $.x + 0.5 }}","y":"${{ $.y + 0.5 }}","scale":1},
"events":[
)";

/// Returns an event's JSON members. Ids are strings, since Posthoc reads the number 0 as no parent.
std::string event_fields(std::string_view type, Point at, Point parent) {
  return fmt::format(R"("type":"{}","id":"{}","pId":{},"x":{},"y":{})", type, to_string(at),
                     parent == at ? "null" : fmt::format("\"{}\"", to_string(parent)), at.x, at.y);
}

class EventWriter final : public SearchObserver {
 public:
  explicit EventWriter(OutputFile& file) : file_(&file) {}

  void on_reach(Point at, Point parent, double g, double h) override {
    write("generate", at, nodes_[key_of_cell(at)] = {parent, g, h});
  }

  void on_expand(Point at) override {
    write("expand", at, nodes_.try_emplace(key_of_cell(at), Node{at}).first->second);
  }

 private:
  struct Node {
    Point parent;
    double g = 0;
    double h = 0;
  };

  static CellIndex key_of_cell(Point at) { return Extent{max_side, max_side}.index_of(at); }

  void write(std::string_view type, Point at, const Node& node) {
    file_->write(fmt::format(",\n{{{},\"g\":{:.9g},\"h\":{:.9g},\"f\":{:.9g}}}",
                             event_fields(type, at, node.parent), node.g, node.h, node.g + node.h));
  }

  OutputFile* file_;
  std::unordered_map<CellIndex, Node> nodes_;
};

}  // namespace

void write_posthoc_trace(const DrawnSearch& search, Query query, OutputFile& file) {
  file.write(fmt::format("{}{{{}}},\n{{{}}}", trace_opening,
                         event_fields("source", query.start, query.start),
                         event_fields("destination", query.goal, query.goal)));
  EventWriter events(file);
  search.trace(events);
  Point before = query.start;
  for (const PlanePoint bend : search.path) {
    const Point at{static_cast<int>(bend.x), static_cast<int>(bend.y)};
    file.write(fmt::format(",\n{{{}}}", event_fields("solution", at, std::exchange(before, at))));
  }
  file.write("]}\n");
}

}  // namespace gridpath
