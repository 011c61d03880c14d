#include "cli/options/parser.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <string>

#include "bench/machine.hpp"
#include "cli/common/console.hpp"
#include "cli/output/output_extension.hpp"
#include "files/file_registry.hpp"
#include "files/output_file.hpp"
#include "files/text.hpp"
#include "gridpath/error.hpp"

namespace gridpath::cli {
namespace {

void set_values(const Option& option, const std::vector<std::string>& values) {
  try {
    for (const std::string& value : values) {
      option.set(value);
    }
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", split(option.names, ',').back(), error.what()));
  }
}

void declare(const Option& option, CLI::App& app) {
  if (option.value.empty()) {
    app.add_flag_callback(option.names, [&option] { option.set(""); }, option.help);
    return;
  }
  const auto set = [&option](const CLI::results_t& values) {
    set_values(option, values);
    return true;
  };
  CLI::Option* declared = app.add_option(option.names, set, option.help)
                              ->type_name(option.value)
                              ->required(option.required);
  if (option.repeats && declared->get_positional()) {
    declared->expected(1, -1)->allow_extra_args();
  }
  if (option.repeats) {
    declared->take_all();
  }
}

void declare(const Command& command, CLI::App& app) {
  for (const Option& option : command.options) {
    declare(option, app);
  }
  declare(quiet_option(), app);
  for (const Command& subcommand : command.subcommands) {
    declare(subcommand, *app.add_subcommand(subcommand.name, subcommand.summary));
  }
  app.require_subcommand(0, 1);
  app.allow_extras();  // `refuse_extras` gives unknown words a better message than CLI11 does.
}

std::string full_name(const CLI::App& app) {
  const CLI::App* parent = app.get_parent();
  return parent == nullptr ? app.get_name() : full_name(*parent) + ' ' + app.get_name();
}

const CLI::App& innermost(const CLI::App& app) {
  return app.get_subcommands().empty() ? app : innermost(*app.get_subcommands().front());
}

const Command* innermost(const Command* command, const CLI::App& app) {
  for (const Command& subcommand : command->subcommands) {
    if (app.got_subcommand(subcommand.name)) {
      return innermost(&subcommand, *app.get_subcommand(subcommand.name));
    }
  }
  return command;
}

/// Returns the help text. The example is appended here, because CLI11 would wrap it as a footer and
/// a wrapped command cannot be pasted.
std::string help(const Command& root, const CLI::App& app) {
  const std::string text = app.help();
  return fmt::format("{}\n\nExample:\n  {}\n", text.substr(0, text.find_last_not_of('\n') + 1),
                     innermost(&root, app)->example);
}

Error usage_error(const CLI::App& app, std::string_view problem) {
  return Error(fmt::format("{}; see '{} --help'", problem, full_name(app)));
}

void refuse_extras(const CLI::App& app) {
  for (const std::string& extra : app.remaining(true)) {
    if (extra != "--") {
      throw usage_error(
          innermost(app),
          fmt::format("{} {}", extra.starts_with('-') ? "unknown option" : "unexpected word",
                      quote(extra)));
    }
  }
}

Exit run(const Command& command, const CLI::App& app, const Words& words) {
  if (command.run) {
    const FileRegistry ledger;
    const bool can_draw = std::ranges::count(command.options, "--draw", &Option::names) > 0;
    for (const Option& option : command.options) {
      if (option.output != nullptr && !option.output->empty()) {
        FileRegistry::register_output(*option.output);
        require_writable_format(*option.output, option.extensions,
                                can_draw && option.names != "--draw");
      }
    }
    return command.run(words);
  }
  std::vector<std::string> names;
  names.reserve(command.subcommands.size());
  for (const Command& subcommand : command.subcommands) {
    names.push_back(subcommand.name);
  }
  throw usage_error(app, fmt::format("name one of the commands {}", fmt::join(names, ", ")));
}

}  // namespace

const Option& quiet_option() {
  static const Option option{"-q,--quiet", "", "Print no notes or progress",
                             [](const std::string&) { be_quiet(); }};
  return option;
}

void set_options(const Command& command, const Words& arguments) {
  CLI::App app(command.summary, concat("gridpath ", command.name));
  declare(command, app);
  try {
    app.parse(Words(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::ParseError& error) {
    throw usage_error(app, error.what());
  }
  refuse_extras(app);
}

Exit parse_and_run(const Command& root, const Words& words) {
  CLI::App app(root.summary, root.name);
  app.get_formatter()->column_width(34);
  app.set_version_flag("--version", fmt::format("{} {}", root.name, version()));
  declare(root, app);
  try {
    app.parse(Words(words.rbegin(), words.rend() - 1));
  } catch (const CLI::CallForHelp&) {
    write_file("-", help(root, app));
    return Exit::yes;
  } catch (const CLI::CallForVersion& request) {
    write_file("-", fmt::format("{}\n", request.what()));
    return Exit::yes;
  } catch (const CLI::ParseError& error) {
    refuse_extras(app);
    throw usage_error(innermost(app), error.what());
  }
  refuse_extras(app);
  return run(*innermost(&root, app), innermost(app), words);
}

}  // namespace gridpath::cli
