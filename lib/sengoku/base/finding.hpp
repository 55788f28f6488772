// Something wrong: where it is, what it is and how to mend it.
#pragma once

#include <array>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "sengoku/base/source.hpp"
#include "sengoku/base/time.hpp"

namespace sengoku {

enum class Severity { off, warning, error };
inline constexpr std::array<std::string_view, 3> severity_names{"off", "warning", "error"};

/// Text may quote a user's bytes as they came: whoever prints a finding escapes it.
struct Finding {
  std::string check;  ///< Empty for input that could not be read.
  Severity severity = Severity::error;
  std::string message;
  std::vector<std::string> details;  ///< Further lines of the explanation.
  std::string help;                  ///< The mend.
  std::string note;                  ///< What the finding rests on, such as an assumed setting.
  std::optional<Beats> beat;
  std::optional<int> lane;
  Position position = 0;  ///< Set by checks, which see no text; `place` is filled in from it.
  Place place;
};

/// Input that cannot be used.
class Error : public std::runtime_error {
public:
  explicit Error(Finding finding) : std::runtime_error(finding.message), finding_(std::move(finding)) {}

  /// About a file as a whole.
  Error(std::string file, std::string message, std::string help = {})
      : Error({.message = std::move(message), .help = std::move(help), .place = {.file = std::move(file)}}) {}

  /// About one place in a file.
  Error(const Source& source, std::size_t position, std::string message, std::string help = {})
      : Error(
            {.message = std::move(message), .help = std::move(help), .place = Locator(source).at(position)}) {
  }

  const Finding& finding() const { return finding_; }

private:
  Finding finding_;
};

}  // namespace sengoku
