#include <bit>
#include <cstring>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "harness/cases/case.hpp"
#include "harness/support/arithmetic.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"
#include "kernels/nmo/reference.hpp"
#include "kernels/nmo/seismic_file.hpp"
#include "kernels/nmo/weights.hpp"

namespace bench::nmo {
namespace {

using SurveyPointer = std::shared_ptr<const SortedSurvey>;

struct Extent {
  std::size_t gathers;
  std::size_t samples;
  // Of the first piece, so that all pieces take one program.
  std::size_t stack_samples;
  std::size_t fold;
};

// Adds its file to the program, and gives the launch without its arguments.
using Variant = Launch (*)(Program&, Setup&, const Extent&);

Launch plain(Program& program, Setup& /*setup*/, const Extent& extent) {
  program.add_files({"nmo/plain.cl"});
  return {.global = {round_up(extent.samples, 256), extent.gathers}};
}

Launch tuned(Program& program, Setup& setup, const Extent& extent) {
  const auto [gathers, samples, stack_samples, fold] = extent;
  if (setup.device().likes_few_items()) {
    const auto span = setup.tune("span", 512, doublings(16, 2048));
    program.add_files({"nmo/cpu.cl"});
    program.define("SPAN", span);
    return {.global = {ceil_div(samples, span), gathers}, .local = {1, 1}};
  }
  std::string polynomials;
  for (const auto& polynomial : weight_polynomials())
    polynomials += fmt::format("{{{:a}f}},", fmt::join(polynomial, "f, "));
  program.source += "#define POLYNOMIALS " + polynomials + "\n";
  // Shared only to fill the device, since an item's start costs as much as two traces.
  const auto to_fill = std::bit_ceil(ceil_div(setup.device().items_at_once(), stack_samples));
  const auto wanted_shares =
      std::clamp<std::size_t>(std::min(to_fill, std::bit_floor(fold / 10)), 1, 16);
  const auto group =
      setup.tune("group", setup.group_within_limit(std::max<std::size_t>(128, 32 * wanted_shares)),
                 doublings(1, 1024));
  const auto width = std::min(group, setup.tune("width", 32, doublings(16, 256)));
  const auto shares =
      std::min(group / width, setup.tune("shares", wanted_shares, doublings(1, 32)));
  program.add_files({"nmo/gpu.cl"});
  program.define("SHARES", shares);
  program.define("GROUP", group);
  program.define("WIDTH", width);
  program.define("UNROLL", setup.tune("unroll", 2, doublings(1, 16)));
  return {.global = {round_up(gathers * shares, group / width) * round_up(samples, width)},
          .local = {group}};
}

std::string caveats(const Survey& survey) {
  const auto all_zero = [&](auto field) {
    return std::ranges::count(survey.traces, 0, field) == std::ssize(survey.traces);
  };
  auto notes = survey.notes;
  if (all_zero(&Trace::offset)) notes.emplace_back("every offset is zero, so nothing moves");
  if (all_zero(&Trace::cdp))
    notes.emplace_back("every CDP number is zero, so all traces make one stack");
  return fmt::format("{}", fmt::join(notes, "; "));
}

// Where only the last few samples escape the mute, their later taps read nothing but padding.
bool shows_every_tap(const Stack& stack, std::size_t samples) {
  for (auto row = std::span(stack.values); !row.empty(); row = row.subspan(samples)) {
    if (samples - std::ranges::count(row.first(samples), 0.0F) > taps) return true;
  }
  return false;
}

// Reads a piece and works out its reference, for the buffers that job_of() has declared.
void load_piece(const SortedSurvey& sorted, std::size_t first, std::size_t end, Job& job) {
  const auto gathers = std::make_shared<const Gathers>(sorted, first, end);
  const auto stack = std::make_shared<const Stack>(*gathers);
  if (first == 0 && !shows_every_tap(*stack, gathers->samples))
    throw Unchecked("the right stack is all zeros, or nearly so, which takes no work to give");
  const auto copy_from = [](auto owner, const float* values) {
    return [owner = std::move(owner), values](std::size_t at, std::span<std::byte> out) {
      std::memcpy(out.data(), values + at, out.size());
    };
  };
  job.buffers[0].values.fill = copy_from(gathers, gathers->trace(0) - padding);
  auto& output = job.buffers[1];
  output.values.fill = copy_from(stack, stack->values.data());
  output.accepts = [stack](std::size_t i, long double found, long double /*expected*/) {
    return stack->allows(i, found);
  };
  std::get<Launch>(job.steps.front()).arguments = {
      BufferId{0},
      job.input("starts", array_of(gathers->starts)),
      job.input("offsets", array_of(gathers->squared_offsets)),
      job.input("mutes", array_of(gathers->mutes)),
      job.input("slowness", array_of(gathers->slowness)),
      job.input("weights", array_of(weight_table())),
      BufferId{1},
      static_cast<std::uint32_t>(end - first),
      static_cast<std::uint32_t>(gathers->samples),
      static_cast<std::uint32_t>(gathers->pitch),
      gathers->start};
  job.work = gathers->live_samples();
}

Job job_of(const SurveyPointer& sorted, Variant variant, Setup& setup) {
  const auto samples = sorted->survey().samples;
  const auto pieces = sorted->pieces(setup.device().max_allocation);
  const auto first = pieces.at(setup.piece());
  const auto end = pieces.at(setup.piece() + 1);
  Job job;
  job.pieces = pieces.size() - 1;
  const auto traces = sorted->first_trace(end) - sorted->first_trace(first);
  job.input("traces", {float{}, {traces * sorted->pitch() + padding}});
  auto& stack = job.buffers[job.output("stack", {float{}, {end - first, samples}}).index];
  stack.whole_shape = {sorted->gathers(), samples};
  stack.first = first * samples;
  stack.is_picture = true;
  job.program.add_files({"common/macros.cl", "nmo/nmo.cl"});
  job.program.define("PADDING", padding);
  auto launch = variant(
      job.program, setup,
      {end - first, samples, pieces[1] * samples, sorted->first_trace(pieces[1]) / pieces[1]});
  launch.kernel = "nmo_stack";
  job.steps = {launch};
  job.prepare = [=](Job& self) { load_piece(*sorted, first, end, self); };
  return job;
}

std::vector<Case> both_variants(Case model, const std::function<Job(Variant, Setup&)>& describe) {
  model.name = "moveout-stack/nmo";
  model.summary = "Corrects gathers for normal moveout and stacks them, as sunmo | sustack does.";
  model.preset = Preset::standard;
  model.unit = "Gsample/s";
  model.bound = {Resource::local_memory, 2 * taps * sizeof(float)};  // the taps and their weights
  model.flops = 2 * taps;
  model.yardstick = "host/nmo";
  return {model.as("plain", std::bind_front(describe, plain)),
          model.as("tuned", std::bind_front(describe, tuned))};
}

const Workload synthetic([] {
  const Case model{.parameters = {{"cdps", {32, 96, 200, 800}, 1 << 20},
                                  {"fold", {48, 48, 48, 48}, 1 << 16},
                                  {"trace-length", {1501, 1501, 1501, 1501}, UINT16_MAX}}};
  return both_variants(model, [](Variant variant, Setup& setup) {
    if (setup.size("cdps") * setup.size("fold") > trace_limit)
      throw UsageError(fmt::format("cdps times fold must not exceed {}", trace_limit));
    return job_of(std::make_shared<const SortedSurvey>(synthetic_survey(
                      setup.size("cdps"), setup.size("fold"), setup.size("trace-length"))),
                  variant, setup);
  });
});

// Of the geometry, the velocities and the first trace's samples.
std::string identity_of(const Survey& survey) {
  std::vector<float> samples(survey.samples);
  survey.read(survey.traces.front(), samples);
  auto text = fmt::format("{} {} {}", survey.interval, survey.start, fmt::join(samples, " "));
  for (const auto& pick : survey.picks) text += fmt::format(" {}:{}", pick.seconds, pick.velocity);
  for (const auto& trace : survey.traces)
    text = fingerprint(fmt::format("{} {} {}", text, trace.cdp, trace.offset));
  return text;
}

const Workload from_file("--gathers", Workload::Input::data, [](const Origin& origin) {
  const auto picks = parse_picks(origin.size() > 3 ? origin[3] : "");
  auto survey = open_seismic_file(origin[1]);
  survey.picks = picks;
  const auto sorted = std::make_shared<const SortedSurvey>(std::move(survey));
  return both_variants({}, [sorted, identity = identity_of(sorted->survey()),
                            note = caveats(sorted->survey())](Variant variant, Setup& setup) {
    auto job = job_of(sorted, variant, setup);
    job.identity = identity;
    job.note = note;
    return job;
  });
});

}  // namespace
}  // namespace bench::nmo
