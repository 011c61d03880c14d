#include "bench/replay.hpp"

#include <fmt/format.h>

#include <limits>

#include "files/file_name.hpp"
#include "files/text.hpp"

namespace gridpath {

std::string as_operand(const std::string& file) {
  return file != "-" && file.starts_with('-') ? "./" + file : file;
}

std::string replay_command(const std::string& map, const QueryRecord& record,
                           const std::string& choice, const std::vector<std::string>& solve_options,
                           std::optional<double> fail_above) {
  if (format_extension(map) == "scen") {  // A dynamic scenario's query needs the patches before it.
    std::vector<std::string> words{
        "gridpath",
        "bench",
        as_operand(map),
        "-a",
        choice,
        "--every",
        std::to_string(record.id == 0 ? std::numeric_limits<int>::max() : record.id),
        "--format",
        "csv"};
    words.insert(words.end(), solve_options.begin(), solve_options.end());
    return shell_command(words);
  }
  std::vector<std::string> words{
      "--from", to_string(record.query.start), "--to", to_string(record.query.goal), "-a", choice,
      "--check"};
  if (fail_above) {
    words.push_back(fmt::format("--fail-above={}", *fail_above));
  }
  words.insert(words.end(), solve_options.begin(), solve_options.end());
  return solve_command_for(map, words);
}

std::string solve_command_for(const std::string& map, const std::vector<std::string>& options) {
  std::vector<std::string> words{"gridpath", "solve"};
  if (!map.empty()) {
    words.push_back(as_operand(map));
  }
  words.insert(words.end(), options.begin(), options.end());
  return shell_command(words);
}

}  // namespace gridpath
