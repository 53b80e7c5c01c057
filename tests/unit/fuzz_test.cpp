// Damaged copies of sound files must be read or refused, and nothing worse. FUZZ_ROUNDS sets how
// many; they tell most under the sanitizers.
#include <array>
#include <random>

#include <gtest/gtest.h>

#include "harness/comparing/fleet.hpp"
#include "harness/exporting/comparison_forms.hpp"
#include "harness/exporting/junit.hpp"
#include "harness/exporting/run_forms.hpp"
#include "harness/reporting/run_content.hpp"
#include "harness/results/csv.hpp"
#include "harness/results/json_values.hpp"
#include "harness/results/npy_file.hpp"
#include "harness/results/run_file.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/files.hpp"
#include "harness/support/scratch.hpp"
#include "harness/support/text.hpp"
#include "kernels/nmo/reference.hpp"
#include "kernels/nmo/seismic_file.hpp"
#include "kernels/user_kernel/description.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;

const fs::path example = SOURCE_FOLDER "/examples/reduction";

class Fuzz : public testing::Test {
 protected:
  std::size_t below(std::size_t count) { return random_() % count; }

  void damage_bytes(std::string& bytes, std::size_t at) {
    constexpr std::array<std::string_view, 14> words{
        "0", "-1", "nan",      "1e308", "99999999999999999999", "[", "]", "(", ",", "\"",
        "'", "\n", "\xff\xff", "\x80"};
    const auto word = words.at(below(words.size()));
    at = std::min(at, bytes.size());
    switch (below(8)) {
      case 0:
        bytes.resize(at);
        break;
      case 1:
        bytes.erase(at, below(12));
        break;
      case 2:
        bytes.insert(at, word);
        break;
      case 3:
        bytes.replace(at, word.size(), word);
        break;
      case 4:
        bytes.replace(at, 2, 2, '\0');
        break;
      case 5:
        bytes.replace(at, 1, 1, static_cast<char>(below(17)));
        break;
      default:
        bytes.replace(at, 1, 1, static_cast<char>(random_()));
    }
  }

  // Keeps the syntax whole, so that the damage reaches past the parser.
  void damage_value(Json& json) {
    if (json.is_structured() && !json.empty() && below(12) > 0) {
      const bool into_results = json.contains("results") && below(4) > 0;
      damage_value(into_results ? json["results"] : *std::next(json.begin(), below(json.size())));
      return;
    }
    static const auto values = Json::parse(
        R"([null, 0, 1, -1, 7, 1e30, 1e-30, 1e300, 18446744073709551615, true, "", "ms", "wrong", "ok", [], {}, [[]], [[1]]])");
    json = values[below(values.size())];
  }

  void fuzz(const std::function<std::string()>& damaged,
            const std::function<void(const fs::path&)>& read) {
    const auto rounds = environment_variable("FUZZ_ROUNDS");
    std::array<int, 2> outcomes{};
    for (int round = rounds.empty() ? 300 : std::stoi(rounds); round > 0; --round) {
      const auto file = scratch_.path() / "input";
      replace_file(file, damaged());
      try {
        read(file);
        ++outcomes[0];
      } catch (const UsageError& error) {
        ASSERT_NE(std::string_view(error.what()).find(scratch_.path().string()), std::string::npos)
            << error.what();
        ++outcomes[1];
      }
    }
    EXPECT_GT(outcomes[0], 0);
    EXPECT_GT(outcomes[1], 0);
  }

  auto damaged_copies(const std::string& sound, const std::function<std::size_t()>& place) {
    return [=, this] {
      auto bytes = sound;
      for (auto left = 1 + below(3); left > 0; --left) damage_bytes(bytes, place());
      return bytes;
    };
  }

  Scratch scratch_;
  std::mt19937 random_{11};
};

TEST_F(Fuzz, Toml) {
  fs::copy(example, scratch_.path());
  const auto sound = read_file(example / "reduction.toml", 1 << 20);
  fuzz(damaged_copies(sound, [&] { return below(sound.size()); }), user::read_description);
}

TEST_F(Fuzz, Npy) {
  fuzz(damaged_copies(read_file(example / "sums.npy", 1 << 20), [&] { return below(140); }),
       [](const fs::path& file) { sample_fingerprint(open_npy(file, std::uint32_t{})); });
}

constexpr std::size_t file_header = 3600;

// Four traces of 40 samples.
std::string segy_file(std::size_t trace_headers) {
  std::string segy(file_header, '\0');
  segy[3216] = 8, segy[3221] = 40, segy[3225] = 5;
  std::string trace(240 * trace_headers, '\0');
  trace[23] = 1, trace[39] = 90, trace[115] = 40, trace[116] = 8;
  for (int i = 0; i < 4; ++i) segy += trace + std::string(40 * sizeof(float), '?');
  return segy;
}

void stack_file(const fs::path& file) {
  auto survey = nmo::open_seismic_file(file);
  survey.picks = {{0, 1500}};
  const nmo::SortedSurvey sorted(survey);
  nmo::Stack(nmo::Gathers(sorted, 0, sorted.gathers()));
}

TEST_F(Fuzz, Seismic) {
  const auto segy = segy_file(1);
  const auto in_traces = [&] {
    constexpr std::array fields{20, 28, 36, 108, 114, 168, 214, 240};
    return below(4) * (segy.size() - file_header) / 4 + fields.at(below(fields.size())) + below(4);
  };
  fuzz(damaged_copies(segy.substr(file_header), in_traces), stack_file);
  fuzz(damaged_copies(
           segy,
           [&] {
             return std::array{3216 + below(10), 3500 + below(6), file_header + in_traces()}.at(
                 below(3));
           }),
       stack_file);
}

TEST_F(Fuzz, SeismicRevision2) {
  auto segy = segy_file(2);
  const auto trace = (segy.size() - file_header) / 4;
  segy[3500] = 2, segy[3509] = 1, segy[3531] = 1;
  segy += std::string("((SEG: EndText))").append(3184, ' ');
  const auto place = [&] {
    const auto extension = file_header + below(4) * trace + 240;
    return std::array{3268 + below(12), 3500 + below(32), extension + 24 + below(8),
                      extension + 128 + below(32)}
        .at(below(4));
  };
  fuzz(damaged_copies(segy, place), stack_file);
}

TEST_F(Fuzz, RunFile) {
  const auto reference = find_runs(SOURCE_FOLDER "/results/reference").at(0);
  auto sound = Json::parse(read_file(run_file_at(reference), 1 << 24));
  auto& results = sound["results"];
  for (auto i = results.size(); i-- > 0;) {
    if (i % 20 != 3) results.erase(i);
  }
  const auto base = sound.get<bench::Run>();
  const auto read = [&](const fs::path& file) {
    const auto run = load_run(file);
    const auto comparison = compare_runs(base, run, {}, "base");
    comparison_markdown(comparison);
    comparison_junit(comparison);
    csv_rows(run);
    run_markdown(run);
    run_gbench(run);
    run_content(run, file);
    assess_fleet(Census({file, file}), {});
  };
  const auto text = to_text(sound);
  fuzz(damaged_copies(text, [&] { return below(text.size()); }), read);
  fuzz(
      [&] {
        auto json = sound;
        damage_value(json);
        return to_text(json);
      },
      read);
}

}  // namespace
}  // namespace bench
