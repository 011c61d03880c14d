#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "bench/examiner.hpp"
#include "bench/judge.hpp"
#include "bench/records.hpp"

namespace gridpath {

/// Of the turning points, so that it does not depend on the form in which the path was asked for.
[[nodiscard]] std::uint64_t hash_path(PathView path, PathForm form, Path& scratch);

[[nodiscard]] QueryRecord make_query_record(const Subject& subject, const ScenarioRow& row,
                                            const Trial& trial, const Judgement& judgement);

/// For the first row that is judged to be on water.
[[nodiscard]] std::string water_warning(const std::filesystem::path& scenario,
                                        const ScenarioRow& row, const Judgement& judgement);

}  // namespace gridpath
