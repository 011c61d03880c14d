#include "cli/options/page_command.hpp"

#include "bench/replay.hpp"
#include "formats/map_file.hpp"
#include "formats/rule_text.hpp"

namespace gridpath::cli {

bool can_be_read_again(const std::filesystem::path& map) {
  std::error_code missing;
  return map != "-" && !map.string().starts_with("/dev/std") && !is_fifo(map, missing);
}

PageCommand page_command(const std::filesystem::path& map, const MapOptions& options,
                         const Grid& grid, const Words& more) {
  const bool has_file = can_be_read_again(map);
  Words words = has_file ? options.to_words() : rule_options(options.rules);
  words.insert(words.end(), more.begin(), more.end());
  if (has_file) {
    return {solve_command_for(map, words)};
  }
  const std::string name = "stdin.csv";
  return {solve_command_for(name, words), name,
          [grid] { return encode_map(grid, MapFormat::csv); }};
}

}  // namespace gridpath::cli
