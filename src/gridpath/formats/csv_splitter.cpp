#include "gridpath/formats/csv_splitter.hpp"

#include <csv.h>

#include <algorithm>
#include <new>

#include "gridpath/support/text.hpp"

namespace gridpath {

CsvSplitter::CsvSplitter(char separator)
    : separator_(separator), parser_(std::make_unique<csv_parser>()) {
  csv_init(parser_.get(), 0);
  csv_set_delim(parser_.get(), static_cast<unsigned char>(separator));
}

CsvSplitter::~CsvSplitter() { csv_free(parser_.get()); }

CsvFields CsvSplitter::split(std::string_view line) {
  fields_.clear();
  if (line.find('"') == std::string_view::npos) {
    split_unquoted(line);
  } else {
    split_quoted(line);
  }
  return fields_;
}

/// Large grids have no quotes, and this is several times as fast as the library.
void CsvSplitter::split_unquoted(std::string_view line) {
  const char* start = line.data();
  for (const char& letter : line) {
    if (letter == separator_) {
      add({start, &letter});
      start = &letter + 1;
    }
  }
  add({start, line.data() + line.size()});
}

void CsvSplitter::split_quoted(std::string_view line) {
  // With room made here the callback cannot throw through C code, and its views never move.
  text_.resize(line.size());
  text_used_ = 0;
  fields_.reserve(line.size() + 1);
  if (csv_parse(parser_.get(), line.data(), line.size(), on_field, nullptr, this) != line.size()) {
    throw std::bad_alloc();  // The only failure of a parser that is not strict.
  }
  csv_fini(parser_.get(), on_field, nullptr, this);
}

inline void CsvSplitter::add(std::string_view field) {
  if (field.empty() && separator_ == ' ') {
    return;
  }
  if (!field.empty() && (field.front() <= ' ' || field.back() <= ' ')) {
    field = trim(field);
  }
  fields_.emplace_back(field.data(), field.size());
}

void CsvSplitter::on_field(void* data, std::size_t size, void* splitter) noexcept {
  auto& self = *static_cast<CsvSplitter*>(splitter);
  char* const copy = self.text_.data() + self.text_used_;
  std::copy_n(static_cast<const char*>(data), size, copy);
  self.text_used_ += size;
  self.add({copy, size});
}

}  // namespace gridpath
