#include "scene/value_axis.h"

#include "scene/wording.h"

namespace smemlab::scene {

std::vector<double> round_numbers(double low, double high, float most, double least_step) {
  const double rough = std::max((high - low) / std::max(most, 1.0F), least_step);
  if (!std::isnormal(rough)) return {};
  const double power = std::pow(10, std::floor(std::log10(rough)));
  const double step = power * (rough <= power       ? 1
                               : rough <= 2 * power ? 2
                               : rough <= 5 * power ? 5
                                                    : 10);
  std::vector<double> numbers;
  const double first = std::ceil(low / step);
  for (int i = 0; i <= static_cast<int>(most) + 1 && (first + i) * step <= high; ++i) {
    numbers.push_back((first + i) * step);
  }
  return numbers;
}

ValueAxis::ValueAxis(Canvas& canvas, Box& box, double low, double high)
    : low_(low), high_(high), top_(box.min.y), bottom_(box.max.y) {
  constexpr std::size_t most_characters = 7;
  const std::vector<double> numbers =
      round_numbers(low, high, box.height() / (1.6F * canvas.font_size()));
  float width = 0;
  for (const double number : numbers) {
    width = std::max(width, canvas.text_width(compact_number(number, most_characters)));
  }
  box.take_left(std::round(width + canvas.px(6)));
  const float half = canvas.font_size() / 2;
  for (const double number : numbers) {
    const float at = std::round(y(number));
    canvas.fill({box.min.x, at}, {box.max.x, at + 1}, with_alpha(canvas.colours().border, 0.6F));
    canvas.text({box.min.x - canvas.px(5), std::max(at, top_ + half)}, {1, 0.5F},
                compact_number(number, most_characters), canvas.colours().muted);
  }
}

float ValueAxis::y(double value) const {
  const double part =
      ((value / 2) - (low_ / 2)) / ((high_ / 2) - (low_ / 2));  // halves can't overflow
  return std::lerp(bottom_, top_,
                   static_cast<float>(std::isnan(part) ? 0.5 : std::clamp(part, 0.0, 1.0)));
}

}  // namespace smemlab::scene
