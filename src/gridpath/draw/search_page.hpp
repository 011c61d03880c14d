#pragma once

#include <string>

#include "gridpath/draw/scene.hpp"

namespace gridpath {

/// The viewer, with each search of the scene ready to be played.
[[nodiscard]] std::string search_page(const Scene& scene);

}  // namespace gridpath
