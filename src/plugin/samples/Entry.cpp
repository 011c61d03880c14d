// This sample entry behaves like real ones: it keeps its map in a file, prints as it works, and
// returns a path in parts, each of which repeats the end of the one before.
#include "Entry.h"

#include <fstream>
#include <iostream>

#include "sample_search.hpp"

using sample::Search;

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
  search = {width, height, {}, {}};
  for (char letter = 0; in.get(letter);) {
    search.costs.push_back(letter == '.' ? 1 : 0);
  }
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
  path.push_back(search.point_at<xyLoc>(next));
  return false;
}

std::string GetName() { return "sample entry"; }
