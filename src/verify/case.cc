#include "verify/case.h"

#include <fmt/core.h>

namespace twinbit::detail {

Case noise_case(const char* operation, const std::string& options, const Shape& noise, Type type,
                const Shape& result, const NoiseWork& work) {
  return {.operation = operation,
          .options = fmt::format("{}, to {}", options, to_string(result)),
          .inputs = {{Type::int32, noise}},
          .result_of =
              [=](ViewList in, const Placement& where) {
                AnyArray out(type, result);
                work(where, in[0], out);
                return out;
              },
          .write_into = [=](const Placement& where, ViewList in,
                            ViewList out) { work(where, in[0], out[0]); }};
}

}  // namespace twinbit::detail
