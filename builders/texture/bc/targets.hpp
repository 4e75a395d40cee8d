// Chooses the instruction sets that the encoders are compiled for. It must come before any of Highway's headers.
#pragma once

#include <hwy/detect_compiler_arch.h>

// Each set costs compile time, so there are just AVX2, AVX-512, NEON and plain C++. The later vector extensions of Arm
// have no fixed size, and 32-bit Arm does not divide exactly.
#if HWY_ARCH_X86
#define HWY_DISABLED_TARGETS (~(HWY_AVX2 | HWY_AVX3 | HWY_EMU128 | HWY_SCALAR))
#elif HWY_ARCH_ARM_A64
#define HWY_DISABLED_TARGETS (~(HWY_NEON | HWY_EMU128 | HWY_SCALAR))
#else
#define HWY_COMPILE_ONLY_SCALAR
#endif
