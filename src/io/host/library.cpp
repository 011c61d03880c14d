#include "host/library.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>

#include "files/file_error.hpp"
#include "files/file_registry.hpp"
#include "grid/rules.hpp"

namespace gridpath {
namespace {

/// The qualities are in the order of their numbers in gridpath_plugin.h.
constexpr std::array qualities{Quality::shortest, Quality::bounded, Quality::fewest_steps,
                               Quality::none};

void* open_library(const std::string& file) {
  FileRegistry::register_input(file);
  if (access(file.c_str(), R_OK) != 0) {
    throw system_failure(file, "open the plugin");
  }
  // Given a bare name, dlopen would search the system's folders.
  void* const library = dlopen(std::filesystem::absolute(file).c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) {
    throw FileError({file}, fmt::format("cannot load the plugin: {}", dlerror()));
  }
  return library;
}

const GridpathPlugin* ask_for_description(void* library, const std::string& file) {
  void* const entry = dlsym(library, "gridpath_get_plugin");
  if (entry == nullptr) {
    throw FileError({file},
                    "the library does not export gridpath_get_plugin; see gridpath_plugin.h");
  }
  return reinterpret_cast<decltype(&gridpath_get_plugin)>(entry)();
}

std::optional<std::string> fault_in_plane(const GridpathPlugin& plugin) {
  constexpr std::uint32_t anchors = GRIDPATH_ANCHOR_CENTRE | GRIDPATH_ANCHOR_CORNER;
  if ((plugin.supports & anchors) == 0) {
    return "a plugin for the plane must support GRIDPATH_ANCHOR_CENTRE or GRIDPATH_ANCHOR_CORNER";
  }
  if ((plugin.supports & ~anchors) != GRIDPATH_MOVES_8_FORBID) {
    return "a plugin for the plane must support GRIDPATH_MOVES_8_FORBID, and no other moves or "
           "costs";
  }
  if (plugin.quality == GRIDPATH_FEWEST_STEPS) {
    return "a plugin for the plane cannot promise the fewest steps";
  }
  return std::nullopt;
}

std::optional<std::string> fault_in(const GridpathPlugin& plugin) {
  if (plugin.version != GRIDPATH_PLUGIN_VERSION) {
    return fmt::format("the plugin is for interface version {}, and this gridpath has version {}",
                       plugin.version, GRIDPATH_PLUGIN_VERSION);
  }
  if (plugin.name == nullptr || plugin.prepare == nullptr || plugin.solve == nullptr) {
    return "the plugin must set name, prepare and solve";
  }
  if (plugin.quality < 0 || plugin.quality >= std::ssize(qualities)) {
    return fmt::format("the plugin declares the unknown quality {}", plugin.quality);
  }
  if (plugin.quality == GRIDPATH_BOUNDED && !(plugin.bound >= 1)) {
    return "a bounded plugin must declare a bound of at least 1";
  }
  if (plugin.path_form == GRIDPATH_PLANE) {
    return fault_in_plane(plugin);
  }
  if (plugin.path_form != GRIDPATH_CELLS && plugin.path_form != GRIDPATH_TURNS) {
    return fmt::format("the plugin declares the unknown path_form {}", plugin.path_form);
  }
  return std::nullopt;
}

}  // namespace

LoadedPlugin load_plugin(const std::string& file) {
  void* const library = open_library(file);
  const GridpathPlugin* const plugin = ask_for_description(library, file);
  if (plugin == nullptr) {
    throw FileError({file}, "gridpath_get_plugin returned NULL");
  }
  if (const std::optional<std::string> fault = fault_in(*plugin)) {
    throw FileError({file}, *fault);
  }
  return {
      plugin,
      reinterpret_cast<decltype(&gridpath_prepare_with)>(dlsym(library, "gridpath_prepare_with")),
      reinterpret_cast<decltype(&gridpath_update)>(dlsym(library, "gridpath_update"))};
}

Promise promise_of(const GridpathPlugin& plugin) {
  const bool in_plane = plugin.path_form == GRIDPATH_PLANE;
  return {.quality = in_plane && plugin.quality == GRIDPATH_SHORTEST ? Quality::shortest_any_angle
                                                                     : qualities[plugin.quality],
          .bound = plugin.quality == GRIDPATH_BOUNDED ? plugin.bound : 1,
          .complete = plugin.may_give_up == 0,
          .in_plane = in_plane};
}

Capabilities support_of(const GridpathPlugin& plugin) {
  const auto has = [&](std::uint32_t bits) { return (bits & ~plugin.supports) == 0; };
  Capabilities support =
      has(GRIDPATH_TERRAIN_COSTS) ? on_terrain().without("diagonal_cost") : on_plain_maps();
  support.threads = plugin.make_solver != nullptr;
  const auto keep_if = [&]<class Enum>(std::string_view rule, Enum, auto is_declared) {
    support.rules[rule] = 0;
    for (std::size_t value = 0; value < names_of(Enum{}).size(); ++value) {
      support.rules[rule] |= is_declared(static_cast<Enum>(value)) ? 1U << value : 0;
    }
  };
  keep_if("corners", Corners{},
          [&](Corners corners) { return has(moves_bit({.corners = corners})); });
  keep_if("moves", Moves{}, [&](Moves moves) {
    return moves == Moves::four ? has(moves_bit({moves})) : support.rules["corners"] != 0;
  });
  keep_if("step_cost", StepCost{}, [&](StepCost rule) { return has(step_cost_bit(rule)); });
  keep_if("anchor", Anchor{}, [&](Anchor anchor) {
    return plugin.path_form != GRIDPATH_PLANE || has(anchor_bit(anchor));
  });
  return support;
}

std::uint32_t moves_bit(Rules rules) {
  constexpr std::array by_corners{GRIDPATH_MOVES_8_FORBID, GRIDPATH_MOVES_8_ONE,
                                  GRIDPATH_MOVES_8_ALLOW};
  return rules.moves == Moves::four ? GRIDPATH_MOVES_4
                                    : by_corners[static_cast<std::size_t>(rules.corners)];
}

std::uint32_t anchor_bit(Anchor anchor) {
  return anchor == Anchor::centre ? GRIDPATH_ANCHOR_CENTRE : GRIDPATH_ANCHOR_CORNER;
}

std::uint32_t step_cost_bit(StepCost rule) {
  constexpr std::array bits{0U, GRIDPATH_STEP_COST_MEAN, GRIDPATH_STEP_COST_TOUCHED};
  return bits[static_cast<std::size_t>(rule)];
}

}  // namespace gridpath
