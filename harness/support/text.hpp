#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace bench {

std::string trimmed(std::string_view text);
std::string lower_case(std::string text);

// Splits at any of `separators` and drops empty pieces.
std::vector<std::string> split(std::string_view text, std::string_view separators);

// Foreign text as one trimmed line without control characters, safe to print on a terminal.
std::string one_line(std::string_view text);

// Without the bytes that are not UTF-8.
std::string valid_utf8(std::string_view text);

std::string_view without_byte_order_mark(std::string_view text);

// As one word of a shell command.
std::string shell_quoted(std::string_view text);

// "1 case", "3 cases".
std::string counted(std::size_t count, std::string_view noun);

// A figure to three significant digits, or all its whole digits.
std::string figure_text(double value);

// "2.4x", "153x".
std::string factor_text(double factor);

// "512 B", "1.5 GiB".
std::string readable_bytes(double bytes);

// A short stable fingerprint, to tell whether two texts are the same.
std::string fingerprint(std::string_view text);

// Empty when the variable is not set.
std::string environment_variable(const char* name);

}  // namespace bench
