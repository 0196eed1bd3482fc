// What every shader begins with: memory by address, and finding a group's job. See dispatches.h.
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_8bit_storage : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require

layout(local_size_x_id = 0) in;
const int kThreads = int(gl_WorkGroupSize.x);

layout(push_constant) uniform Arguments {
  int64_t works;
  uint work_count;
  uint first_group;
} arguments;

layout(buffer_reference, scalar, buffer_reference_align = 1) buffer Byte { uint8_t value; };
layout(buffer_reference, scalar, buffer_reference_align = 2) buffer Short { uint16_t value; };
layout(buffer_reference, scalar, buffer_reference_align = 4) buffer Word { uint value; };
layout(buffer_reference, scalar, buffer_reference_align = 8) buffer Long { uint64_t value; };
layout(buffer_reference, scalar, buffer_reference_align = 8) buffer TwoWords { uvec2 value; };
layout(buffer_reference, scalar, buffer_reference_align = 16) buffer FourWords { uvec4 value; };

layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer Numbered {
  uint first_group;
  uint bytes;
};

// Returns the address of this group's job. `group` is counted from that job's first.
uint64_t find_work(out uint group) {
  const uint kHeaderBytes = 16;
  uint64_t found = uint64_t(arguments.works);
  group = arguments.first_group + gl_WorkGroupID.x;
  if (arguments.work_count == 1) return found + kHeaderBytes;
  const uint bytes = Numbered(found).bytes;
  for (uint count = arguments.work_count; count > 1; count -= count / 2) {
    const uint64_t middle = found + uint64_t(count / 2) * bytes;
    if (Numbered(middle).first_group <= group) found = middle;
  }
  group -= Numbered(found).first_group;
  return found + kHeaderBytes;
}

// `bytes` is 1, 2 or 4.
uint load_bits(int64_t address, int bytes) {
  if (bytes == 1) return uint(Byte(uint64_t(address)).value);
  if (bytes == 2) return uint(Short(uint64_t(address)).value);
  return Word(uint64_t(address)).value;
}

void store_bits(int64_t address, int bytes, uint bits) {
  if (bytes == 1) Byte(uint64_t(address)).value = uint8_t(bits);
  if (bytes == 2) Short(uint64_t(address)).value = uint16_t(bits);
  if (bytes == 4) Word(uint64_t(address)).value = bits;
}
