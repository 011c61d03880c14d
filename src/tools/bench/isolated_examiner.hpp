#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "bench/examiner.hpp"

namespace gridpath {

/// The algorithm runs in a process of its own, so that a crash or a hang costs only its query. That
/// process runs the usual examiner over many rows at a time, so the times mean what they always do.
[[nodiscard]] std::unique_ptr<Examiner> make_isolated_examiner(
    const Examination& examination, std::function<void(std::string_view)> on_warning);

}  // namespace gridpath
