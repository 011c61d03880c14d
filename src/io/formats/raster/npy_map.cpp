#include "formats/raster/npy_map.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <cmath>

#include "files/text.hpp"
#include "formats/common/cell_reader.hpp"
#include "gridpath/error.hpp"

namespace gridpath {
namespace {

constexpr std::string_view npy_magic = "\x93NUMPY";

std::uint64_t bits_in(std::string_view bytes, bool is_big_endian) {
  std::uint64_t bits = 0;
  for (std::size_t place = 0; place < bytes.size(); ++place) {
    const unsigned char byte = bytes[is_big_endian ? place : bytes.size() - 1 - place];
    bits = (bits << 8) | byte;
  }
  return bits;
}

double half_float(std::uint64_t bits) {
  const int exponent = static_cast<int>((bits >> 10) & 31);
  const auto fraction = static_cast<double>(bits & 1023);
  const double beyond = fraction == 0 ? INFINITY : NAN;
  const double size =
      exponent == 31 ? beyond
                     : std::ldexp(exponent == 0 ? 2 * fraction : 1024 + fraction, exponent - 25);
  return (bits >> 15) != 0 ? -size : size;
}

/// Decodes the numbers of one NumPy data type, which is named as NumPy does, such as `<f8`.
class NumberType {
 public:
  explicit NumberType(std::string_view name) {
    constexpr auto known = std::to_array<std::string_view>(
        {"b1", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8"});
    if (name.empty() || std::ranges::count(known, name.substr(1)) == 0) {
      throw Error(
          fmt::format("the array holds {}, not booleans, integers or floats of up to 64 "
                      "bits; convert it with astype(float)",
                      name == "|O" ? "Python objects" : quote(name)));
    }
    is_big_endian_ = name[0] == '>';
    kind_ = name[1];
    size_ = name[2] - '0';
  }

  [[nodiscard]] std::size_t size() const { return size_; }

  [[nodiscard]] double read(std::string_view bytes) const {
    const std::uint64_t bits = bits_in(bytes, is_big_endian_);
    if (kind_ == 'i') {
      const std::size_t spare = 64 - (8 * size_);
      return static_cast<double>(static_cast<std::int64_t>(bits << spare) >> spare);
    }
    if (kind_ != 'f') {
      return static_cast<double>(kind_ == 'b' ? std::min<std::uint64_t>(bits, 1) : bits);
    }
    if (size_ == 2) {
      return half_float(bits);
    }
    return size_ == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                      : std::bit_cast<double>(bits);
  }

 private:
  bool is_big_endian_;
  char kind_;
  std::size_t size_;
};

/// Returns a .npy header's Python dictionary as text, with single quotes and without spaces.
std::string read_dictionary(InputFile& input) {
  if (!input.skip(npy_magic)) {
    throw Error("this is not an array of numpy.save; take an .npz apart first");
  }
  const char version = input.take_exactly(2, "the array").front();
  const std::uint64_t length =
      bits_in(input.take_exactly(version == 1 ? 2 : 4, "the array"), false);
  if (version < 1 || version > 3 || length > UINT16_MAX) {
    throw Error("the array's header is damaged, or of a version after 3");
  }
  std::string text(input.take_exactly(length, "the array"));
  std::ranges::replace(text, '"', '\'');
  std::erase(text, ' ');
  return text;
}

/// Returns the text that follows `key` in `dictionary`, up to one of the characters `ends`.
std::string_view entry_of(std::string_view dictionary, std::string_view key,
                          std::string_view ends) {
  const std::size_t at = dictionary.find(key);
  if (at == std::string_view::npos) {
    throw Error("the array has named fields, or its header is damaged; save plain numbers");
  }
  dictionary.remove_prefix(at + key.size());
  return dictionary.substr(0, dictionary.find_first_of(ends));
}

Extent parse_shape(std::string_view shape) {
  std::string text(shape);
  std::erase(text, 'L');  // Python 2 wrote this after long integers.
  std::vector<std::string_view> sides = split(text, ',');
  std::erase(sides, "");
  if (sides.size() != 2) {
    throw Error(fmt::format("a map has two dimensions, and the array's shape is ({:.60})",
                            printable(shape)));
  }
  return {parse_side("width", sides[1]), parse_side("height", sides[0])};
}

LoadedMap transposed(const LoadedMap& map) {
  const Grid& grid = map.grid;
  LoadedMap turned{.cells = map.cells};
  std::vector<double> row(grid.height());
  for (int x = 0; x < grid.width(); ++x) {
    for (int y = 0; y < grid.height(); ++y) {
      row[y] = map.value({x, y});
    }
    turned.add_row(row);
  }
  return turned;
}

}  // namespace

LoadedMap read_npy_map(InputFile& input, const ReadOptions& options) {
  const std::string dictionary = read_dictionary(input);
  const NumberType type(entry_of(dictionary, "'descr':'", "'"));
  const bool is_by_columns = entry_of(dictionary, "'fortran_order':", ",}") == "True";
  const Extent shape = parse_shape(entry_of(dictionary, "'shape':(", ")"));
  const Extent stored = is_by_columns ? Extent{shape.height, shape.width} : shape;
  options.legend.require_each([](const Legend::Entry& entry) { return entry.numbers.has_value(); },
                              "an array has numbers, as in '1-100=1,255=wall'");
  const CellReader cells(options.cells.value_or(Cells::walls), options.legend, ThousandsMark::none);
  LoadedMap map{.cells = cells.reading()};
  std::vector<double> line(stored.width);
  for (int y = 0; y < stored.height; ++y) {
    const std::string_view bytes = input.take_exactly(line.size() * type.size(), "the array");
    for (int x = 0; x < stored.width; ++x) {
      const double number = type.read(bytes.substr(x * type.size(), type.size()));
      const std::optional<double> cost = cells.read_number(number);
      if (!cost) {
        throw Error(fmt::format("[{}, {}]: {}", is_by_columns ? x : y, is_by_columns ? y : x,
                                cells.error_for(fmt::format("{}", number))));
      }
      line[x] = *cost;
    }
    map.add_row(line);
  }
  if (is_by_columns) {
    map = transposed(map);
  }
  map.notes = cells.review();
  if (!input.at_end()) {
    map.notes.emplace_back("more follows the first array, and was not read");
  }
  return map;
}

std::string write_npy_map(const Grid& grid) {
  std::string bytes =
      npy_header(grid.has_costs() ? "<f8" : "|u1",
                 std::array<std::size_t, 2>{static_cast<std::size_t>(grid.height()),
                                            static_cast<std::size_t>(grid.width())});
  for_each_point(grid.extent(), [&](Point cell) {
    if (grid.has_costs()) {
      const double cost = grid.is_free(cell) ? grid.cost(cell) : 0;
      bytes.append(reinterpret_cast<const char*>(&cost), sizeof cost);
    } else {
      bytes += grid.is_free(cell) ? '\0' : '\1';
    }
  });
  return bytes;
}

std::string npy_header(std::string_view type, std::span<const std::size_t> shape) {
  using namespace std::string_view_literals;
  // The four bytes are version 1.0 and a header length of 118, so the values start at byte 128.
  return fmt::format("{}{}{:<117}\n", npy_magic, "\1\0\x76\0"sv,
                     fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}), }}", type,
                                 fmt::join(shape, ", ")));
}

}  // namespace gridpath
