#include "cli/search_options.hpp"

#include <cmath>

#include "cli/console.hpp"
#include "cli/values.hpp"
#include "gridpath/algorithms/catalog.hpp"
#include "gridpath/support/file_ledger.hpp"
#include "gridpath/support/output_file.hpp"

namespace gridpath::cli {

namespace {

/// A later map may need any of them, and by then the output is written.
void enter_indexes(const std::filesystem::path& cache) {
  std::error_code missing;
  for (const auto& entry : std::filesystem::directory_iterator(cache, missing)) {
    if (entry.path().extension() == ".index") {
      FileLedger::enter_input(entry);
    }
  }
}

}  // namespace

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
       .repeats = true,
       .suggestions = {names.begin(), names.end()}},
      named_option("--path", path, "The form in which paths are written (default cells)"),
      flag_option("--smooth", smooth, "Pull paths taut, at any angle"),
      path_option("--cache", "DIR", cache, "Keep indexes in this folder, and use them again"),
      number_option("--timeout", timeout, "An answer that takes over N seconds is wrong", 1e-6,
                    1e6),
  };
}

std::vector<Choice> SearchOptions::choices(Rules rules) const {
  const auto names_a_plugin = [](const std::string& list) {
    return list.find("plugin") != std::string::npos;
  };
  if (std::ranges::any_of(algorithms, names_a_plugin)) {
    OutputFile::reserve_stdout();  // A library may print as soon as it is loaded.
  }
  std::vector<Choice> chosen =
      parse_choices(algorithms.empty() ? Words{"auto"} : algorithms, rules);
  for (Choice& choice : chosen) {
    if (smooth) {
      choice.expect_smoothing();
    }
    if (path == PathOutput::directions &&
        (smooth || choice.promise().quality == Quality::any_angle)) {
      throw Error("an any-angle path has no compass directions; use --path turns");
    }
    for (const std::string& warning : choice.warnings()) {
      print_warning(warning);
    }
  }
  const auto is_stored = [](const Choice& choice) { return choice.has(Feature::cache); };
  if (!cache.empty() && std::ranges::none_of(chosen, is_stored)) {
    print_warning("--cache has no effect: none of these algorithms has an index worth storing");
  }
  enter_indexes(cache);
  return chosen;
}

void SearchOptions::apply_to(QuerySettings& settings) const {
  settings.output = path;
  settings.smooth = smooth;
  settings.timeout = timeout ? std::llround(*timeout * 1e9) : no_timeout;
}

Words SearchOptions::to_words() const {
  Words words;
  if (smooth) {
    words.emplace_back("--smooth");
  }
  if (timeout) {
    words.push_back(fmt::format("--timeout={}", *timeout));
  }
  return words;
}

}  // namespace gridpath::cli
