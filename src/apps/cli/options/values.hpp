#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "cli/common/command.hpp"
#include "cli/output/output_extension.hpp"
#include "files/file_name.hpp"
#include "files/text.hpp"
#include "formats/common/rule_text.hpp"
#include "formats/queries/query_text.hpp"
#include "gridpath/error.hpp"
#include "support/names.hpp"

/// These functions make the common kinds of option. Each option stores its value in a variable that
/// must outlive the command.
namespace gridpath::cli {

/// This is `Value` whether `Target` is `Value` or `std::optional<Value>`.
template <class Target>
using ValueOf = typename decltype(std::optional(std::declval<Target>()))::value_type;

template <class Target>
[[nodiscard]] Option named_option(std::string names, Target& target, std::string help) {
  using Enum = ValueOf<Target>;
  const auto choices = names_of(Enum{});
  Option option{std::move(names), fmt::format("{}", fmt::join(choices, "|")), std::move(help),
                [&target, choices](const std::string& text) {
                  target = static_cast<Enum>(parse_choice(choices, text));
                }};
  option.suggestions.assign(choices.begin(), choices.end());
  return option;
}

template <class Target, class Number = ValueOf<Target>>
[[nodiscard]] Option number_option(
    std::string names, Target& target, std::string help, std::type_identity_t<Number> low,
    std::type_identity_t<Number> high = std::numeric_limits<Number>::max()) {
  return {std::move(names), "N", std::move(help), [&target, low, high](const std::string& text) {
            target = parse_number_in<Number>(text, low, high);
          }};
}

[[nodiscard]] inline Option path_option(std::string names, std::string value,
                                        std::filesystem::path& target, std::string help) {
  return {std::move(names), std::move(value), std::move(help), [&target](const std::string& text) {
            if (text.empty()) {
              throw Error("the name is empty");
            }
            target = text;
          }};
}

[[nodiscard]] inline Option flag_option(std::string names, bool& target, std::string help) {
  return {std::move(names), "", std::move(help), [&target](const std::string&) { target = true; }};
}

inline Option paths_option(std::string names, std::string value,
                           std::vector<std::filesystem::path>& target, std::string help) {
  return {.names = std::move(names),
          .value = std::move(value),
          .help = std::move(help),
          .set = [&target](const std::string& text) { target.emplace_back(text); },
          .repeats = true};
}

inline Option seed_option(std::uint64_t& seed) {
  return number_option("--seed", seed, "The same seed gives the same output (default 1)", 0);
}

template <Named Enum>
Option format_option(std::optional<Enum>& format) {
  return named_option("--format", format, "Default: from the extension of -o, or text");
}

/// Returns an option that names a file to write. An empty `target` means that none is written.
[[nodiscard]] inline Option output_option(std::filesystem::path& target, Extensions extensions,
                                          std::string names = "-o,--output",
                                          std::string help = "Write here, not to stdout") {
  Option option = path_option(std::move(names), "FILE", target, std::move(help));
  option.output = &target;
  option.extensions = std::move(extensions);
  return option;
}

[[nodiscard]] inline Option required(Option option) {
  option.required = true;
  return option;
}

/// Returns a copy of `option` that also calls `on_use` with each value that it accepts.
[[nodiscard]] inline Option noting_use(Option option,
                                       const std::function<void(const std::string&)>& on_use) {
  option.set = [set = std::move(option.set), on_use](const std::string& text) {
    set(text);
    on_use(text);
  };
  return option;
}

/// Returns copies of `options` that also append themselves to `words`, as `--name=value`, whenever
/// they are given. Each option must have just one name.
[[nodiscard]] inline std::vector<Option> noted_in(Words& words, std::vector<Option> options) {
  for (Option& option : options) {
    const std::string lead = option.value.empty() ? option.names : option.names + '=';
    option = noting_use(option,
                        [&words, lead](const std::string& text) { words.push_back(lead + text); });
  }
  return options;
}

enum class Format : std::uint8_t { text, json };

constexpr auto names_of(Format) { return std::to_array<std::string_view>({"text", "json"}); }

/// Returns the `chosen` format, or else the one that the output's extension names, or else text.
template <Named Enum>
[[nodiscard]] Enum output_format(std::optional<Enum> chosen, const std::filesystem::path& output) {
  const std::string extension = format_extension(output);
  for (const std::string_view name : names_of(Enum{})) {
    if (!chosen && (extension == name || extension == extension_of(name))) {
      chosen = from_name<Enum>(name);
    }
  }
  return chosen.value_or(Enum::text);
}

[[nodiscard]] inline Option point_option(std::string name, std::optional<Point>& target,
                                         std::string help) {
  return {std::move(name), "X,Y", std::move(help),
          [&target](const std::string& text) { target = parse_point(text); }};
}

[[nodiscard]] inline Option points_option(std::string name, std::vector<Point>& target,
                                          std::string help) {
  return {.names = std::move(name),
          .value = "X,Y",
          .help = std::move(help),
          .set = [&target](const std::string& text) { target.push_back(parse_point(text)); },
          .repeats = true};
}

/// Appends the points in `file` to `points`. It does nothing if the file name is empty.
inline void add_points(std::vector<Point>& points, const std::filesystem::path& file,
                       const LoadedMap& map, const std::optional<Frame>& frame) {
  if (!file.empty()) {
    std::ranges::copy(read_points(file, map, frame), std::back_inserter(points));
  }
}

inline void require_one_stdin(const std::vector<std::filesystem::path>& inputs) {
  if (std::ranges::count(inputs, "-") > 1) {
    throw Error("two inputs cannot both come from stdin");
  }
}

}  // namespace gridpath::cli
