#pragma once

#include <string>
#include <string_view>

#include "harness/exporting/table.hpp"

namespace bench {

enum class Colour { red = 31, green = 32, yellow = 33, bold = 1, faint = 2 };

// Coloured only when stdout is a terminal that wants it.
std::string painted(std::string_view text, Colour colour);

// One line on stderr that each call replaces. It exists only on a terminal.
class ProgressLine {
 public:
  ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { clear(); }

  void show(std::string_view text) const;
  void clear() const { show(""); }

 private:
  bool enabled_;
};

// On stdout, unless it has no rows.
void print_table(std::string_view title, const Table& table);

// On stdout, at once. A failure does not end the work that is under way.
void print_now(std::string_view text);

// Throws a UsageError if anything that was meant for stdout has been lost.
void check_stdout();

// A line for the user on stderr.
void tell(std::string_view message);

}  // namespace bench
