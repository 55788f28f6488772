// All that `learn` has to say.
#pragma once

#include "sengoku/learn/proof.hpp"

namespace sengoku {

struct LearnReport {
  std::string game_file;
  std::string driver;     ///< Empty if it learned from logs.
  std::size_t plays = 0;  ///< That it asked of the game, or read.
  Lesson lesson;          ///< Without its sweeps.
  std::vector<std::string> oddities;
  std::vector<std::string> contradictions;
  std::optional<Finding> failure;  ///< The first error that the game raised on one of our plays.
  std::size_t failures = 0;
  std::vector<LayerProof> proofs;

  std::string sweeps_folder;
  std::size_t sweeps = 0;
  bool sweeps_written = false;
  std::string scoring;  ///< A script to start from, if one was written.
};

}  // namespace sengoku
