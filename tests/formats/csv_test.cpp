// Remarks, pauses and limits in a table of inputs.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include "sengoku/formats/log.hpp"

using namespace sengoku;
using doctest::Contains;

namespace {

/// "time:lane" for each press, and "time:action" for the rest; or the error.
doctest::String inputs_of(std::string text) {
  try {
    std::string all;
    for (const Input& input : parse_csv_log({"a.csv", std::move(text)}).inputs) {
      all += input.action == Action::press
                 ? fmt::format("{}:{} ", input.time, input.lane)
                 : fmt::format("{}:{} ", input.time, name_of(input.action, action_names));
    }
    return all.c_str();
  } catch (const Error& error) {
    return fmt::format("line {}: {}", error.finding().place.line, error.what()).c_str();
  }
}

}  // namespace

TEST_CASE("a row that starts with # is a remark, whatever follows") {
  for (const char* text : {
           "id,time,lane\n1,1,1\n2,2,2\n# 3,3,3\n",
           "id,time,lane\n1,1,1\n2,2,2\n#3,3,3\n",
           "time,lane\n1,1\n#warm up, then play\n2,2\n#3,3",
           "time,lane\n# take 2 of \"Okehazama\"\n1,1\n  # a \"lone quote\n2,2\n",
           "time,lane\r\n1,1\r\n\"# as saved, by a spreadsheet\",\r\n########\r\n2,2\r\n",
           "time,lane,notes\n1,1,\"a\n# b\"\n2,2,#c\n",
       })
    CHECK_MESSAGE(inputs_of(text) == "1:1 2:2 ", text);
}

TEST_CASE("rows that are all numbered with # are no remarks, and nor is a spreadsheet's error") {
  CHECK(inputs_of("id,time,lane\n#1,1,1\n#2,2,2\n# 3,3,3\n") == "1:1 2:2 ");
  CHECK(inputs_of("id,time,lane\n1,1,1\n#REF!,2,2\n") == "1:1 2:2 ");
  CHECK(inputs_of("time,lane\n1,1\n#VALUE!,2\n") == Contains("line 3: the time"));
  CHECK(inputs_of("time,lane\n1,1\n#####,2\n") == Contains("line 3: the time"));
}

TEST_CASE("a header's cell may hold a line break") {
  CHECK(inputs_of("time,lane,\"my\nnotes\"\n1,1,a\n2,2,b\n") == "1:1 2:2 ");
  CHECK(inputs_of("\"Time\r\n(ms)\";lane\r\n1000;1\r\n") == "1:1 ");
}

TEST_CASE("a pause and a resume need no lane") {
  CHECK(inputs_of("time,lane,action\n1,1,press\n2,,pause\n3,0,Resume\n") == "1:1 2:pause 3:resume ");
  CHECK(inputs_of("time,lane,action\n1,,press\n") == "line 2: this row has no lane");
}

TEST_CASE("a row may be 1 MiB and no longer, wherever it is and however many lines it takes") {
  const auto row = [](std::size_t size, char filler) {
    return "1,1,\"" + std::string(size - 6, filler) + "\"";
  };
  for (const char filler : {'x', '\n'}) {
    CHECK(inputs_of("time,lane,notes\n" + row(1 << 20, filler) + "\r\n2,2,") == "1:1 2:2 ");
    CHECK(inputs_of("time,lane,notes\n" + row((1 << 20) + 1, filler)) ==
          "line 2: this row is longer than the limit of 1 MiB");
  }
  CHECK(inputs_of("time,lane," + std::string(100'000, 'x') + "\n1,1") == "1:1 ");
}
