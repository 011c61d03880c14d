// This header declares the interface of an entry of the Grid-based Path Planning Competition, for
// testing the adapter.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

// NOLINTBEGIN(readability-identifier-naming): the competition's names.
struct xyLoc {
  std::int16_t x;
  std::int16_t y;
};

void PreprocessMap(const std::vector<bool>& bits, int width, int height, const std::string& file);
void* PrepareForSearch(const std::vector<bool>& bits, int width, int height,
                       const std::string& file);
bool GetPath(void* data, xyLoc start, xyLoc goal, std::vector<xyLoc>& path);
std::string GetName();
// NOLINTEND(readability-identifier-naming)
