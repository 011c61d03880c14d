#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace gridpath::cli {

enum class Exit : std::uint8_t {
  yes = 0,
  no = 1,            ///< The command ran, and the answer is no.
  failed = 2,        ///< The command could not run.
  inconclusive = 3,  ///< The command ran, and the measurements allow both answers.
  interrupted = 130,
};

struct Option {
  /// These are the option's spellings, as in "-a,--algorithm", or a positional argument's name.
  std::string names;
  /// This is the value's placeholder in the help, such as "FILE". It is empty for a flag.
  std::string value;
  std::string help;
  /// The parser calls this with each value given. It throws an `Error` for a bad value.
  std::function<void(const std::string&)> set;
  bool required = false;
  bool repeats = false;
  /// Shell completion offers these values, or file names if there are none.
  std::vector<std::string> suggestions;
  /// If the option names a file to write, this points to the variable that receives the name.
  const std::filesystem::path* output = nullptr;
  /// These are the extensions of the formats in which the `output` file can be written.
  std::vector<std::string> extensions;
};

/// This is a list of command-line words. A whole command line starts with the program's name.
using Words = std::vector<std::string>;

/// This describes a command as plain data, so that only the parser depends on CLI11.
struct Command {
  std::string name;
  std::string summary;
  /// The help ends with this example, which must work unchanged from the project's top folder.
  std::string example;
  std::vector<Option> options;
  std::function<Exit(const Words&)> run;
  std::vector<Command> subcommands;

  void add(const std::vector<Option>& more) {
    options.insert(options.end(), more.begin(), more.end());
  }
};

}  // namespace gridpath::cli
