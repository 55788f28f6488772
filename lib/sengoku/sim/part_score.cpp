#include "sengoku/sim/part_score.hpp"

#include "sengoku/sim/score.hpp"

namespace sengoku {

void PartScore::add(const Part& part, const Result& result, const Rules& rules) {
  PartScore sum;
  for (NoteId id = part.first; id < part.last; ++id) {
    const Judgement& judgement = result.judgements[id];
    sum.judged += static_cast<std::size_t>(judgement.judged());
    sum.hits += static_cast<std::size_t>(judgement.hit());
    sum.accuracy_sum += weight_of(judgement, rules);
    sum.offset_sum += judgement.offset;
  }
  add(sum);
}

void PartScore::add(const PartScore& other) {
  judged += other.judged;
  hits += other.hits;
  accuracy_sum += other.accuracy_sum;
  offset_sum += other.offset_sum;
}

std::optional<double> PartScore::accuracy() const {
  return judged == 0 ? std::nullopt : std::optional(accuracy_sum / static_cast<double>(judged));
}

std::optional<Seconds> PartScore::mean_offset() const {
  return hits == 0 ? std::nullopt : std::optional(offset_sum / static_cast<double>(hits));
}

}  // namespace sengoku
