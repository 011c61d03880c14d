#include "cli/options/search_options.hpp"

#include <cmath>
#include <set>

#include "cli/common/console.hpp"
#include "cli/options/values.hpp"
#include "files/file_registry.hpp"
#include "files/output_file.hpp"

namespace gridpath::cli {

namespace {

/// Records every index file in the folder `cache` as an input, so that no output can overwrite it.
void enter_indexes(const std::filesystem::path& cache) {
  std::error_code missing;
  for (const auto& entry : std::filesystem::directory_iterator(cache, missing)) {
    if (entry.path().extension() == ".index") {
      FileRegistry::register_input(entry);
    }
  }
}

}  // namespace

Option SearchOptions::algorithm_option() {
  std::vector<std::string_view> names;
  for (const AlgorithmInfo& algorithm : list_algorithms()) {
    names.push_back(algorithm.name);
  }
  return {.names = "-a,--algorithm",
          .value = "NAME[:key=value...]",
          .help = fmt::format("One or more of {} (default auto)", fmt::join(names, ", ")),
          .set =
              [this](const std::string& list) {
                for (const std::string_view text : split(list, ',')) {
                  algorithms.emplace_back(text);
                }
              },
          .repeats = true,
          .suggestions = {names.begin(), names.end()}};
}

Option SearchOptions::cache_option() {
  return path_option("--cache", "DIR", cache, "Keep indexes in this folder, and use them again");
}

std::vector<Option> SearchOptions::options() {
  return {
      algorithm_option(),
      named_option("--path", path, "The form in which paths are written (default cells)"),
      flag_option("--smooth", smooth, "Pull paths taut, at any angle"),
      cache_option(),
      number_option("--timeout", timeout, "An answer that takes over N seconds is wrong", 1e-6,
                    1e6),
  };
}

const Words& SearchOptions::chosen(Rules rules) {
  algorithms = algorithms.empty() ? Words{"auto"} : algorithms;
  if (std::ranges::any_of(algorithms,
                          [](const auto& text) { return text.starts_with("plugin"); })) {
    OutputFile::reserve_stdout();  // A plugin may print as soon as it is loaded.
  }
  std::set<std::string> labels;
  bool is_any_stored = false;
  for (const std::string& text : algorithms) {
    const AlgorithmInfo algorithm = describe_algorithm(text, rules);
    if (!labels.insert(algorithm.label).second) {
      throw Error(quote(algorithm.label) + " is chosen twice; tell the two apart with :name=LABEL");
    }
    if (path == PathOutput::directions && (smooth || algorithm.promise.is_at_any_angle())) {
      throw Error("an any-angle path has no compass directions; use --path turns");
    }
    std::ranges::for_each(algorithm.warnings, print_warning);
    is_any_stored = is_any_stored || algorithm.has(Feature::cache);
  }
  if (!cache.empty() && !is_any_stored) {
    print_warning("--cache has no effect: none of these algorithms has an index worth storing");
  }
  enter_indexes(cache);
  return algorithms;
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
