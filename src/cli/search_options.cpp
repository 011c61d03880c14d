#include "cli/search_options.hpp"

#include "cli/console.hpp"
#include "cli/values.hpp"
#include "gridpath/algorithms/catalog.hpp"

namespace gridpath::cli {

std::vector<Option> SearchOptions::options() {
  std::vector<std::string_view> names;
  for (const Algorithm& algorithm : catalog()) {
    names.push_back(algorithm.name);
  }
  return {
      {.names = "-a,--algorithm",
       .value = "NAME[:key=value...]",
       .help = fmt::format("One or more of {} (default auto)", fmt::join(names, ", ")),
       .set = [this](const std::string& list) { algorithms.push_back(list); },
       .repeats = true},
      named_option("--path", path, "The form in which paths are written (default cells)"),
  };
}

std::vector<Choice> SearchOptions::choices(Rules rules) const {
  std::vector<Choice> chosen =
      parse_choices(algorithms.empty() ? Words{"auto"} : algorithms, rules);
  for (const Choice& choice : chosen) {
    for (const std::string& warning : choice.warnings()) {
      print_warning(warning);
    }
  }
  return chosen;
}

}  // namespace gridpath::cli
