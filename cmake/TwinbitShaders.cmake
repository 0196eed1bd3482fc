# Compiles shaders at build time, and embeds them.

find_program(TWINBIT_GLSLANG NAMES glslang glslangValidator REQUIRED)
find_path(TWINBIT_VULKAN_INCLUDE_DIR vulkan/vulkan_core.h REQUIRED)

# Gives `target` the object `const Shader k<name>Shader`, from `source`. Further arguments go to glslang.
function(twinbit_add_shader target name source)
  set(base ${Twinbit_BINARY_DIR}/shaders/${name})
  add_custom_command(
    OUTPUT ${base}.inc
    COMMAND ${TWINBIT_GLSLANG} --quiet --target-env vulkan1.2 -I${Twinbit_SOURCE_DIR}/src ${ARGN}
            --depfile ${base}.d -x -o ${base}.inc ${CMAKE_CURRENT_SOURCE_DIR}/${source}
    DEPENDS ${source}
    DEPFILE ${base}.d
    COMMENT "Compiling the shader ${name}")
  file(CONFIGURE OUTPUT ${base}.cc CONTENT [[
#include <cstdint>
#include <span>

namespace twinbit::detail {

constexpr uint32_t kWords[] = {
#include "@name@.inc"
};
extern constinit const std::span<const uint32_t> k@name@Shader = kWords;

}  // namespace twinbit::detail
]] @ONLY)
  # A custom command reaches only the targets of its own folder.
  add_custom_target(twinbit_shader_${name} DEPENDS ${base}.inc)
  add_dependencies(${target} twinbit_shader_${name})
  target_sources(${target} PRIVATE ${base}.cc)
endfunction()
