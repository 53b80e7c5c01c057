#include <clocale>
#include <cstdlib>

#include <fmt/core.h>

#include "harness/cases/case.hpp"
#include "kernels/numerics/literals.cl"

namespace bench {
namespace {

template <class Real>
struct Literal {
  std::string text;
  Real value;
  std::string where;
};

// What a parser makes of `text` if it does not know the decimal point.
double cut_at_point(const std::string& text) {
  return std::strtod(text.substr(0, text.find('.')).c_str(), nullptr);
}

template <class Real>
std::string explain(const Literal<Real>& literal, const Mismatch& mismatch) {
  auto message =
      fmt::format("{}{} was compiled as {}", literal.text, literal.where, mismatch.found_text);
  if (!mismatch.leads) return message;
  const bool truncated = mismatch.found == cut_at_point(literal.text);
  if (*std::localeconv()->decimal_point != ',')
    return message + (truncated ? ", a truncated constant" : "");
  return message + " under a decimal-comma locale" + (truncated ? "; set LC_NUMERIC=C" : "");
}

template <class Real>
BufferId add_output(Job& job, const std::string& name, const std::vector<Literal<Real>>& literals) {
  std::vector<Real> values;
  for (const auto& literal : literals) values.push_back(literal.value);
  const auto id = job.output(name, array_of(values));
  job.buffers[id.index].explain = [=](const Mismatch& mismatch) {
    return explain(literals.at(mismatch.index), mismatch);
  };
  return id;
}

#define IN_CODE(literal) {#literal, literal, ""},
#define IN_OPTION(name, literal) {#literal, literal, " in a -D option"},
#define IN_TABLE(literal) {#literal, literal, " in a constant table"},
#define DEFINE_OPTION(name, literal) job.program.define(#name, #literal);

Job constants(Setup& setup) {
  const bool with_double = setup.device().has_fp64();
  Job job;
  job.program.add_files({"numerics/literals.cl", "numerics/constants.cl"});
  job.program.define("WITH_DOUBLE", with_double ? 1 : 0);
  OPTION_LITERALS(DEFINE_OPTION)

  std::vector<Literal<float>> floats{FLOAT_LITERALS(IN_CODE) OPTION_LITERALS(IN_OPTION)};
  const std::vector<Literal<float>> table{FLOAT_LITERALS(IN_TABLE)};
  floats.insert(floats.end(), table.begin(), table.end());
  const auto out = add_output(job, "floats", floats);
  job.steps = {
      Launch{"float_constants", {out, static_cast<std::uint32_t>(table.size())}, {1}, {1}}};
  if (with_double) {
    const auto doubles = add_output<double>(job, "doubles", {DOUBLE_LITERALS(IN_CODE)});
    job.steps.emplace_back(Launch{"double_constants", {doubles}, {1}, {1}});
  }
  return job;
}

const Workload workload([]() -> std::vector<Case> {
  return {{.name = "numerics/constants",
           .summary = "Compares float and double literals of every spelling with the CPU's.",
           .section = Section::numerics,
           .method = Method::check,
           .finding = "float-constants",
           .describe = constants},
          {.name = "numerics/constants-locale",
           .summary = "The same in a process whose locale has a decimal comma.",
           .section = Section::numerics,
           .method = Method::check,
           .environment = Environment::comma_locale,
           .finding = "locale",
           .describe = constants}};
});

}  // namespace
}  // namespace bench
