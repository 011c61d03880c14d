#include "gridpath/bench/replay.hpp"

#include "gridpath/support/text.hpp"

namespace gridpath {

std::string replay_command(const std::string& map, Query query, const std::string& choice,
                           const std::vector<std::string>& solve_options) {
  std::vector<std::string> words{"gridpath",
                                 "solve",
                                 map.starts_with('-') ? "./" + map : map,
                                 "--from",
                                 to_string(query.start),
                                 "--to",
                                 to_string(query.goal),
                                 "-a",
                                 choice};
  words.insert(words.end(), solve_options.begin(), solve_options.end());
  return shell_command(words);
}

}  // namespace gridpath
