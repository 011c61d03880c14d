#include "cli/manual.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <cstddef>
#include <functional>
#include <string_view>
#include <vector>

#include "bench/machine.hpp"
#include "cli/options/parser.hpp"
#include "files/text.hpp"

namespace gridpath::cli {
namespace {

using Visit = std::function<void(const std::string& name, const Command&)>;

void for_each_command(const Command& command, const std::string& name, const Visit& visit) {
  visit(name, command);
  for (const Command& subcommand : command.subcommands) {
    for_each_command(subcommand, name + ' ' + subcommand.name, visit);
  }
}

bool is_operand(const Option& option) { return !option.names.starts_with('-'); }

std::string roff(std::string_view text) {
  std::string escaped = "\\&";  // This stops roff from reading a leading dot as a request.
  for (const char letter : text) {
    const std::size_t special = std::string_view("\\-'").find(letter);
    escaped += special == std::string_view::npos ? std::string(1, letter)
                                                 : std::array{"\\e", "\\-", "\\(aq"}[special];
  }
  return escaped;
}

std::string roff_option(const Option& option) {
  return fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n",
                     roff(fmt::format("{}", fmt::join(split(option.names, ','), ", "))),
                     is_operand(option) ? "" : roff(option.value), roff(option.help));
}

std::string roff_command(const std::string& name, const Command& command) {
  std::string heading = name;
  std::string options;
  for (const Option& option : command.options) {
    heading += is_operand(option) ? ' ' + option.names + (option.repeats ? "..." : "") : "";
    options += roff_option(option);
  }
  return fmt::format(".SS \"{}\"\n{}.\n.PP\n.EX\n{}\n.EE\n{}", roff(heading), roff(command.summary),
                     roff(command.example), options);
}

/// Returns the bash completion script's `case` branches for the command `name`. Each matches
/// "command/previous word", and sets the words to offer.
std::string completion_cases(const std::string& name, const Command& command) {
  Words words{"--help"};
  std::string cases;
  std::vector<Option> options = command.options;
  options.push_back(quiet_option());
  for (const Option& option : options) {
    for (const std::string_view flag :
         is_operand(option) ? std::vector<std::string_view>() : split(option.names, ',')) {
      words.emplace_back(flag);
      if (!option.value.empty()) {
        cases += fmt::format("    '{}/{}') words='{}' ;;\n", name, flag,
                             fmt::join(option.suggestions, " "));
      }
    }
  }
  for (const Command& subcommand : command.subcommands) {
    words.push_back(subcommand.name);
  }
  // If `words` is left empty, bash completes file names instead.
  return cases + fmt::format("    '{}'/*) {}words='{}' ;;\n", name,
                             command.run ? "[[ $2 == -* ]] && " : "", fmt::join(words, " "));
}

}  // namespace

std::string man_page(const Command& root) {
  std::string commands;
  for_each_command(root, root.name, [&](const std::string& name, const Command& command) {
    commands += command.run ? roff_command(name, command) : "";
  });
  return fmt::format(R"(.TH GRIDPATH 1 "" "gridpath {}" "User Commands"
.nh
.ad l
.SH NAME
gridpath \- {}
.SH SYNOPSIS
\fBgridpath\fR \fICOMMAND\fR [\fIOPTION\fR...]
.SH DESCRIPTION
A point is X,Y: the column and the row, from 0,0 at the top left.
Results go to stdout, and notes, warnings and progress to stderr.
Every command takes \fB\-\-help\fR, and:
{}.SH COMMANDS
{}.SH "EXIT STATUS"
0 for yes, 1 if it ran and the answer is no, 2 if it could not run, and 130 after Ctrl\-C.
.SH FILES
Under the installation's prefix, \fIshare/gridpath\fR has the maps and scenarios of the examples and
the JSON Schemas, and \fIshare/doc/gridpath\fR the full manual.
.SH "SEE ALSO"
\fBgridpath\-plot \-\-help\fR
)",
                     version(), root.summary, roff_option(quiet_option()), commands);
}

std::string bash_completion(const Command& root) {
  Words names;
  std::string cases;
  for_each_command(root, root.name, [&](const std::string& name, const Command& command) {
    names.push_back('\'' + name + '\'');
    cases += completion_cases(name, command);
  });
  return fmt::format(R"script(# Completion of gridpath for bash.
_gridpath() {{
  local command=gridpath word words=
  for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
    case "$command $word" in
      {}) command+=" $word" ;;
    esac
  done
  case "$command/$3" in
{}  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _gridpath gridpath
)script",
                     fmt::join(names, " | "), cases);
}

}  // namespace gridpath::cli
