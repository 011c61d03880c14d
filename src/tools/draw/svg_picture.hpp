#pragma once

#include <string>

#include "draw/scene.hpp"

namespace gridpath {

[[nodiscard]] std::string svg_picture(const Scene& scene);

}  // namespace gridpath
