#include "bench/scenario_files.hpp"

#include <algorithm>
#include <set>

#include "files/file_error.hpp"
#include "files/file_name.hpp"
#include "files/text.hpp"
#include "formats/map_lookup.hpp"

namespace gridpath {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> scenarios_in(const fs::path& input) {
  if (std::error_code missing; !fs::is_directory(input, missing)) {
    return {input};
  }
  std::vector<fs::path> found;
  for (const fs::directory_entry& entry :
       fs::recursive_directory_iterator(input, fs::directory_options::follow_directory_symlink)) {
    const std::string name = entry.path().filename().string();
    // Archives made on a Mac hold a hidden "._" companion for each file.
    if (format_extension(name) == "scen" && !name.starts_with('.') && !entry.is_directory()) {
      found.push_back(entry.path());
    }
  }
  if (found.empty()) {
    throw FileError({input.string()}, "the folder holds no .scen files");
  }
  std::ranges::sort(found);
  return found;
}

}  // namespace

std::vector<fs::path> list_scenarios(const std::vector<fs::path>& inputs) {
  std::vector<fs::path> scenarios;
  std::set<fs::path> seen;
  for (const fs::path& input : inputs) {
    for (const fs::path& path : scenarios_in(input)) {
      std::error_code unresolved;
      const fs::path real = fs::canonical(path, unresolved);
      if (seen.insert(unresolved ? path : real).second) {
        scenarios.push_back(path);
      }
    }
  }
  return scenarios;
}

std::string scenario_name(const fs::path& scenario) {
  return scenario == "-" ? "stdin" : scenario.filename().string();
}

Subject subject_of(const std::filesystem::path& scenario, const std::filesystem::path& map,
                   std::string_view algorithm) {
  return {valid_utf8(scenario_name(scenario)), valid_utf8(family_of(scenario)),
          valid_utf8(map.filename().string()), valid_utf8(algorithm)};
}

}  // namespace gridpath
