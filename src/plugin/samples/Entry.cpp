// This sample entry behaves like real ones: it keeps its map in a file, prints as it works, and
// returns a path in parts, each of which repeats the end of the one before.
#include "Entry.h"

#include <cmath>
#include <fstream>
#include <iostream>
#include <iterator>
#include <queue>
#include <tuple>

namespace {

struct Search {
  std::string cells;
  int width = 0;
  int height = 0;
  /// For each cell, this holds the next cell on the path to the goal, or -1.
  std::vector<int> next;

  [[nodiscard]] bool is_open(int x, int y) const {
    return x >= 0 && x < width && y >= 0 && y < height && cells[(y * width) + x] == '.';
  }

  void spread_from(int goal) {
    next.assign(cells.size(), -1);
    std::priority_queue<std::tuple<double, int, int>> open;
    open.emplace(0, goal, goal);
    while (!open.empty()) {
      const auto [negated_cost, cell, parent] = open.top();
      open.pop();
      if (next[cell] >= 0) {
        continue;
      }
      next[cell] = parent;
      for (int neighbour = 0; neighbour < 9; ++neighbour) {
        const int dx = (neighbour % 3) - 1;
        const int dy = (neighbour / 3) - 1;
        const int x = cell % width;
        const int y = cell / width;
        if (is_open(x + dx, y + dy) && is_open(x + dx, y) && is_open(x, y + dy)) {
          open.emplace(negated_cost - std::hypot(dx, dy), cell + (dy * width) + dx, cell);
        }
      }
    }
  }
};

}  // namespace

void PreprocessMap(const std::vector<bool>& bits, int, int, const std::string& file) {
  std::cout << "preprocessing\n" << std::flush;
  std::ofstream out(file);
  for (const bool open : bits) {
    out << (open ? '.' : '@');
  }
}

void* PrepareForSearch(const std::vector<bool>&, int width, int height, const std::string& file) {
  static Search search;
  std::ifstream in(file);
  search = {{std::istreambuf_iterator<char>(in), {}}, width, height, {}};
  return &search;
}

bool GetPath(void* data, xyLoc start, xyLoc goal, std::vector<xyLoc>& path) {
  Search& search = *static_cast<Search*>(data);
  if (path.empty()) {
    search.spread_from((goal.y * search.width) + goal.x);
    path.push_back(start);
  }
  const int here = (path.back().y * search.width) + path.back().x;
  const int next = search.next[here];
  if (next < 0 || next == here) {
    return true;
  }
  path.push_back(path.back());
  path.push_back({static_cast<std::int16_t>(next % search.width),
                  static_cast<std::int16_t>(next / search.width)});
  return false;
}

std::string GetName() { return "sample entry"; }
