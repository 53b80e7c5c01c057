#include <utility>

#include <gmock/gmock.h>

#include "harness/protocol/messages.hpp"
#include "harness/results/anonymity.hpp"
#include "harness/results/csv.hpp"
#include "harness/results/run_file.hpp"
#include "harness/support/files.hpp"
#include "harness/support/scratch.hpp"
#include "tests/unit/properties.hpp"

namespace bench {
namespace {

using testing::HasSubstr;
using testing::Not;

Run sample_run() {
  Run run{.command = {"run", "--out", "my runs/first", "--driver=lib/x.so"},
          .host = {.name = "node7"},
          .environment = {{"LD_LIBRARY_PATH", "/home/me/lib:/opt/cuda"}},
          .drivers = {{"/home/me/libx.so", "/home/me/x.icd", "/home/me/libx.so.1"}},
          .devices = {{.info = {.name = "GPU", .platform = "P", .uuid = "0123-secret"}}}};
  run.results.push_back({.driver = 0,
                         .device = 0,
                         .name = "a/b",
                         .sizes = {{"n", 5}},
                         .metrics = {{"throughput", "GB/s", {{1.5, 2.5, 3.5, 4.5, 5.5, 6.5}}}}});
  return run;
}

std::string text_of(Run run) {
  std::vector<std::string> lines;
  for (const auto& result : std::exchange(run.results, {})) lines.push_back(result_json(result));
  return run_json(run, lines);
}

TEST(Csv, QuotesAndDefusesText) {
  EXPECT_EQ(csv_field("plain"), "plain");
  EXPECT_EQ(csv_field("a,\"b\"\n"), "\"a,\"\"b\"\"\n\"");
  EXPECT_EQ(csv_field("=1+1"), "'=1+1");
  EXPECT_EQ(csv_field("\xff@x"), "'@x");
}

TEST(Csv, HasOneRowForEachMetric) {
  EXPECT_THAT(
      csv_header + csv_rows(sample_run()),
      testing::EndsWith("\r\nnode7,P,GPU,,a/b,,n=5,throughput,GB/s,4,1.5,6.5,6,ok,,0,\r\n"));
}

TEST(Result, ALaterWrongRoundTakesTheFiguresAway) {
  auto result = sample_run().results.front();
  auto round = result;
  result.add_round(round);
  EXPECT_EQ(result.metrics.front().rounds.size(), 2U);
  round.fail(Status::wrong, phase::verify, "bad");
  result.add_round(round);
  EXPECT_EQ(result.status, Status::wrong);
  EXPECT_TRUE(result.metrics.empty());
}

TEST(Result, WrongTakesPrecedenceOverFailed) {
  EXPECT_EQ(exit_code({{.status = Status::ok}, {.status = Status::skipped}}), exit_ok);
  EXPECT_EQ(exit_code({{.status = Status::timeout}, {.status = Status::ok}}), exit_failed);
  EXPECT_EQ(exit_code({{.status = Status::crashed}, {.status = Status::wrong}}), exit_wrong);
}

TEST(RunFile, ReadsBackWhatWasWritten) {
  const Scratch scratch;
  const auto text = text_of(sample_run());
  replace_file(scratch.path() / "run.json", text);
  EXPECT_EQ(text_of(load_run(scratch.path())), text);
}

TEST(Messages, AnyBytesStayOneLine) {
  for_all([](const std::string& cause) {
    const auto line = encode(event::Failed{cause});
    RC_ASSERT(line.find('\n') == std::string::npos);
    RC_ASSERT(std::holds_alternative<event::Failed>(decode_event(line)));
  });
}

TEST(Anonymity, KeepsNoNamePathOrUuid) {
  const auto text = text_of(Anonymiser({"node7", "me"}).head(sample_run()));
  for (const char* secret : {"node7", "/home", "/opt", "secret", "my runs", "lib/x"}) {
    EXPECT_THAT(text, Not(HasSubstr(secret)));
  }
  EXPECT_THAT(text, HasSubstr("libx.so.1"));
}

TEST(Anonymity, LeavesOrdinaryWordsAlone) {
  const Anonymiser anonymiser({"me"});
  EXPECT_EQ(anonymiser.text("memory of vector-add/f32 in GB/s"),
            "memory of vector-add/f32 in GB/s");
  EXPECT_EQ(anonymiser.text("ME: /home/me/a.cl:3 GPU-0a1b2c3d-0000-1111-2222-333344445555"),
            "anonymous: a.cl:3 anonymous");
  for (const char* words : {"user/heat/locale", "c / a gave 1", "x /= 2; // so", "1/3 and ./",
                            "-DQ=(4)/2/1 -DR=(a)/b x /2"})
    EXPECT_EQ(anonymiser.text(words), words);
}

TEST(Anonymity, FindsAKnownFolderWhateverItsName) {
  for_all([] {
    const auto name =
        "q" + *rc::gen::container<std::string>(rc::gen::elementOf(std::string("qz :,'()=@"))) + "z";
    const auto folder = "/srv/" + name + "/" + name;
    const auto cleaned = Anonymiser({}, {folder + "/k.toml"})
                             .text("error: " + folder + "/k.cl:3: in '" + folder + "'");
    RC_ASSERT(cleaned == "error: k.cl:3: in 'PATH'");
  });
}

TEST(Anonymity, FindsOtherPathsByTheirLook) {
  const Anonymiser anonymiser({});
  EXPECT_EQ(anonymiser.text("-I/a/b -I ../c -DX=1/2"), "-IPATH -I PATH -DX=1/2");
  EXPECT_EQ(anonymiser.text("/my own/big folder/x.h:1: no"), "x.h:1: no");
  EXPECT_EQ(anonymiser.source("#include \"/a/b.h\"\nx = a /b; // in /c/d\n"),
            "#include \"b.h\"\nx = a /b; // in PATH\n");
}

}  // namespace
}  // namespace bench
