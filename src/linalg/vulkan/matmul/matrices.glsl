// What the shaders of `matmul` begin with. Sums have BITS bits. The structs are those of works.h.
#include "backends/vulkan/works.glsl"
#ifdef HAS_DOUBLES
#extension GL_EXT_spirv_intrinsics : require
spirv_execution_mode(capabilities = [4467], 4462, 64);  // RoundingModeRTE
#endif
#include "linalg/vulkan/matmul/float_fma.glsl"

// As `Arithmetic`.
const int kInt8 = 0;
const int kInt8Dots = 1;
const int kInt32 = 2;
const int kFloatsByHardware = 3;
const int kFloatsByIntegers = 4;

layout(constant_id = 1) const int kArithmetic = kInt32;
const bool kIsFloat = kArithmetic >= kFloatsByHardware;

const int kBytes = BITS / 8;
const int kStripRows = 8;
const int kStripColumns = 16;

#if BITS == 32
#define Element Word
#define Quad uvec4
#else
#define Element Long
#define Quad u64vec4
#endif

struct OperandLines {
  int64_t first;
  int64_t batch_step;
  int64_t line_step;
  int64_t step;
};

struct Product {
  OperandLines a;
  OperandLines b;
  OperandLines c;
  int batches;
  int m;
  int n;
  int k;
};

struct Marks {
  int64_t any;
  int64_t first;
  int batch_step;
  uint stamp;
};

int divide_up(int count, int size) { return (count + size - 1) / size; }

int64_t start_of(OperandLines lines, int batch, int line) {
  return lines.first + batch * lines.batch_step + line * lines.line_step;
}

Word mark_of(Marks marks, int batch, int strip) {
  return Word(uint64_t(marks.first + 4 * (batch * marks.batch_step + strip)));
}

Bits load_operand(int64_t address) {
  if (kArithmetic <= kInt8Dots) return Bits(bitfieldExtract(int(load_bits(address, 1)), 0, 8));
  return Element(uint64_t(address)).value;
}
