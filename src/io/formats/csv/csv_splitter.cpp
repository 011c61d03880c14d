#include "formats/csv/csv_splitter.hpp"

#include <csv.h>

#include <algorithm>
#include <new>

#include "files/file_error.hpp"
#include "files/text.hpp"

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
    std::ranges::transform(fields_, fields_.begin(), trim);
  }
  return fields_;
}

CsvFields CsvSplitter::split_record(std::string_view line, LineReader& lines) {
  if (line.find('"') == std::string_view::npos) {
    return split(line);
  }
  const Place start = lines.place();
  record_ = line;
  while (!ends_record(line)) {
    const std::optional<std::string_view> next = lines.next();
    if (!next || record_.size() > LineReader::max_line_bytes) {
      throw FileError(start, "a quote in this row is not closed");
    }
    line = *next;
    record_.append(lines.break_before()).append(line);
  }
  fields_.clear();
  split_quoted(record_);
  return fields_;
}

/// Feeds the parser one more line of a record, and returns whether it ends outside quotes.
bool CsvSplitter::ends_record(std::string_view line) {
  bool has_ended = false;
  const auto on_end = [](int, void* flag) { *static_cast<bool*>(flag) = true; };
  for (const std::string_view piece : {line, std::string_view("\n")}) {
    if (csv_parse(parser_.get(), piece.data(), piece.size(), nullptr, on_end, &has_ended) !=
        piece.size()) {
      throw std::bad_alloc();
    }
  }
  return has_ended;
}

/// Splits a line without quotes, as large grids have, several times as fast as libcsv does.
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
  // Allocating now keeps `on_field` from throwing through libcsv, and its string views valid.
  text_.resize(line.size());
  text_used_ = 0;
  fields_.reserve(line.size() + 1);
  if (csv_parse(parser_.get(), line.data(), line.size(), on_field, nullptr, this) != line.size()) {
    throw std::bad_alloc();  // A parser that is not strict can fail only for lack of memory.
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
  if (size > 0 || self.separator_ != ' ') {
    self.fields_.emplace_back(copy, size);
  }
}

}  // namespace gridpath
