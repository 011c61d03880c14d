#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "bench/records.hpp"

namespace gridpath {

/// The files among `inputs` and the scenarios in its folders. Each is listed once, though it be
/// named twice or reached through a link.
std::vector<std::filesystem::path> list_scenarios(const std::vector<std::filesystem::path>& inputs);

/// What records call a scenario.
std::string scenario_name(const std::filesystem::path& scenario);

/// As a result file spells it, or a resumed run would not know its own records.
Subject subject_of(const std::filesystem::path& scenario, const std::filesystem::path& map,
                   std::string_view algorithm);

}  // namespace gridpath
