#include "sengoku/players/random.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace sengoku {
namespace {

/// Highest power first.
template <std::size_t Count>
double polynomial(const std::array<double, Count>& terms, double x) {
  double sum = terms[0];
  for (std::size_t i = 1; i < Count; ++i) sum = sum * x + terms[i];
  return sum;
}

/// By the series for atanh, to about 1e-9.
double logarithm(double value) {
  constexpr std::array terms{2.0 / 15, 2.0 / 13, 2.0 / 11, 2.0 / 9, 2.0 / 7, 2.0 / 5, 2.0 / 3, 2.0};
  int exponent = 0;
  const double mantissa = std::frexp(value, &exponent);
  const double ratio = (mantissa - 1) / (mantissa + 1);
  return exponent * std::numbers::ln2 + ratio * polynomial(terms, ratio * ratio);
}

}  // namespace

// Peter Acklam's rational approximation, good to about 1e-9.
double normal_quantile(double share) {
  constexpr double tail_share = 0.02425;
  constexpr std::array middle_above{-3.969683028665376e+01, 2.209460984245205e+02,  -2.759285104469687e+02,
                                    1.383577518672690e+02,  -3.066479806614716e+01, 2.506628277459239e+00};
  constexpr std::array middle_below{-5.447609879822406e+01, 1.615858368580409e+02,  -1.556989798598866e+02,
                                    6.680131188771972e+01,  -1.328068155288572e+01, 1.0};
  constexpr std::array tail_above{-7.784894002430293e-03, -3.223964580411365e-01, -2.400758277161838e+00,
                                  -2.549732539343734e+00, 4.374664141464968e+00,  2.938163982698783e+00};
  constexpr std::array tail_below{7.784695709041462e-03, 3.224671290700398e-01, 2.445134137142996e+00,
                                  3.754408661907416e+00, 1.0};
  const double centred = share - 0.5;
  if (std::abs(centred) <= 0.5 - tail_share) {
    const double square = centred * centred;
    return centred * polynomial(middle_above, square) / polynomial(middle_below, square);
  }
  const double depth = std::sqrt(-2 * logarithm(std::min(share, 1 - share)));
  return std::copysign(polynomial(tail_above, depth) / polynomial(tail_below, depth), centred);
}

}  // namespace sengoku
