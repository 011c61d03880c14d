#include "gridpath/bench/replay.hpp"

#include "gridpath/support/text.hpp"

namespace gridpath {

std::string replay_command(const std::string& map, Query query, const std::string& choice,
                           const std::vector<std::string>& solve_options) {
  std::vector<std::string> words{
      "--from", to_string(query.start), "--to", to_string(query.goal), "-a", choice};
  words.insert(words.end(), solve_options.begin(), solve_options.end());
  return solve_command_for(map, words);
}

std::string solve_command_for(const std::string& map, const std::vector<std::string>& options) {
  const bool looks_like_option = map != "-" && map.starts_with('-');
  std::vector<std::string> words{"gridpath", "solve", looks_like_option ? "./" + map : map};
  words.insert(words.end(), options.begin(), options.end());
  return shell_command(words);
}

}  // namespace gridpath
