#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace gridpath::cli {

enum class Exit : std::uint8_t {
  yes = 0,
  no = 1,            ///< It ran, and the answer is no.
  failed = 2,        ///< It could not run.
  inconclusive = 3,  ///< It ran, and the measurements allow both answers.
  interrupted = 130,
};

struct Option {
  /// "-a,--algorithm", or a bare name for a positional argument.
  std::string names;
  /// What the value is called in the help. Empty for a flag.
  std::string value;
  std::string help;
  /// Takes each value, and throws an `Error` for a bad one.
  std::function<void(const std::string&)> set;
  bool required = false;
  bool repeats = false;
  /// What the shell offers for the value. Without any it offers files.
  std::vector<std::string> suggestions;
  /// Set for an option that names a file to write.
  const std::filesystem::path* output = nullptr;
  /// The extensions of the formats in which that file can be written.
  std::vector<std::string> extensions;
};

/// The words of the command line, the program's name first.
using Words = std::vector<std::string>;

/// A command as data, so that only the parser has to know CLI11.
struct Command {
  std::string name;
  std::string summary;
  /// Ends the help, and works as it stands from the project's top folder.
  std::string example;
  std::vector<Option> options;
  std::function<Exit(const Words&)> run;
  std::vector<Command> subcommands;

  void add(const std::vector<Option>& more) {
    options.insert(options.end(), more.begin(), more.end());
  }
};

}  // namespace gridpath::cli
