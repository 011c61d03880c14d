#include "js/engine/boundary.hpp"

#include <cctype>
#include <cstdlib>

namespace gridpath::js {

void reply_with_copy(std::span<const std::byte> bytes) {
  constexpr std::size_t most_idle_bytes = 4096;
  static std::vector<std::byte> copy;
  if (copy.capacity() > most_idle_bytes) {
    copy = std::vector<std::byte>();
  }
  copy.assign(bytes.begin(), bytes.end());
  set_reply(std::span(copy));
}

std::vector<Link> links_of(const double* numbers, std::size_t count) {
  std::vector<Link> links;
  for (const double* row = numbers; row < numbers + count; row += 6) {
    const auto whole = [row](int column) { return static_cast<int>(row[column]); };
    links.push_back({{whole(0), whole(1)}, {whole(2), whole(3)}, row[4], row[5] != 0});
  }
  return links;
}

GridView view_of(const void* costs, int cell_bytes, int width, int height) {
  const auto as = [&]<class Number>(Number) {
    return GridView(static_cast<const Number*>(costs), width, height);
  };
  if (cell_bytes == 1) {
    return as(std::uint8_t{});
  }
  return cell_bytes == sizeof(float) ? as(float{}) : as(double{});
}

std::string spell_as_option(std::string_view setting, std::string_view value) {
  std::string name;
  for (std::size_t place = 0; place < setting.size(); ++place) {
    name +=
        setting[place] == '_' ? static_cast<char>(std::toupper(setting[++place])) : setting[place];
  }
  return value.empty() ? name : name.append(": ").append(value);
}

GRIDPATH_EXPORT const Reply* reply_address() { return &reply; }

GRIDPATH_EXPORT void* allocate(std::size_t bytes) { return std::malloc(bytes); }

GRIDPATH_EXPORT void release(void* bytes) { std::free(bytes); }

GRIDPATH_EXPORT gridpath_code last_error() {
  return answer([] { return std::string_view(gridpath_last_error()); });
}

}  // namespace gridpath::js
