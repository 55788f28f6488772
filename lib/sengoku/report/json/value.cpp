#include "sengoku/report/json/value.hpp"

#include <cmath>

#include "sengoku/base/fraction.hpp"
#include "sengoku/base/names.hpp"
#include "sengoku/formats/json_text.hpp"
#include "sengoku/report/findings.hpp"

namespace sengoku {

Json::Json(double number) : text_(std::isfinite(number) ? number_text(number + 0.0) : "null") {}

Json::Json(std::string_view text) : text_(json_string(text, Escape::beyond_ascii)) {}

Json Json::object(std::initializer_list<Member> members) {
  Json json;
  json.text_ = "{}";
  for (const auto& [key, value] : members) json.add(key, value);
  return json;
}

Json& Json::add(std::string_view key, const Json& value) {
  text_.pop_back();
  if (text_.size() > 1) text_ += ',';
  text_.append(Json(key).text_).append(":").append(value.text_) += '}';
  return *this;
}

Json finding_json(const Finding& finding) {
  const auto count = [](std::size_t value) { return value == 0 ? Json() : Json(value); };
  return Json::object({{"rule", or_null(finding.check)},
                       {"severity", name_of(finding.severity, severity_names)},
                       {"message", finding.message},
                       {"file", finding.place.file},
                       {"line", count(finding.place.line)},
                       {"column", count(finding.place.column)},
                       {"beat", finding.beat},
                       {"lane", finding.lane},
                       {"details", Json::list(finding.details)},
                       {"help", or_null(finding.help)},
                       {"note", or_null(finding.note)}});
}

Json failure_json(const std::string& file, const Finding& failure) {
  const std::string help = failure.help.empty() ? "" : "; " + failure.help;
  return Json::object({{"file", file}, {"error", place_text(failure.place) + ": " + failure.message + help}});
}

}  // namespace sengoku
