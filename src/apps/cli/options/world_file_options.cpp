#include "cli/options/world_file_options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>
#include <string_view>

#include "files/file_error.hpp"
#include "files/text.hpp"

namespace gridpath::cli {
namespace {

std::string as_key(std::string name) {
  std::ranges::replace(name, '-', '_');
  return name;
}

}  // namespace

std::vector<Option> WorldFileOptions::share(std::vector<Option> options) {
  for (Option& option : options) {
    const std::string key = as_key(option.names.substr(std::string_view("--").size()));
    options_[key] = option;
    option.set = [this, key](const std::string& value) {
      given_.insert(key);
      options_.at(key).set(value);
    };
  }
  return options;
}

void WorldFileOptions::apply(const WorldOption& from_file) const {
  const std::string key = as_key(from_file.key);
  if (!options_.contains(key)) {
    throw FileError(from_file.place,
                    fmt::format("unknown key {}; the known ones are schema, map, units, events, {}",
                                quote(from_file.key), fmt::join(std::views::keys(options_), ", ")));
  }
  try {
    if (from_file.value.empty()) {
      throw Error("expected a text or a number, as on the command line");
    }
    if (!given_.contains(key)) {
      options_.at(key).set(from_file.value);
    }
  } catch (const Error& error) {
    throw FileError(from_file.place, fmt::format("{}: {}", from_file.key, error.what()));
  }
}

}  // namespace gridpath::cli
