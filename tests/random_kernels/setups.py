"""Which toolchain, target and flags build each batch of kernels."""

from dataclasses import dataclass
from random import Random

BATCH_SIZE = 20

EVERYWHERE = ("gfx906", "gfx1030", "gfx803", "gfx90a", "gfx1010", "gfx900", "gfx908")
SINCE_LLVM_19 = ("gfx1100", "gfx942", "gfx1201", "gfx1151")
# The newer families come twice, as fewer toolchains build them.
TARGETS = {
    "system": EVERYWHERE,
    "rocm-6.3": (*SINCE_LLVM_19, *EVERYWHERE, *SINCE_LLVM_19),
    "rocm-7.0": (*SINCE_LLVM_19, "gfx950", *EVERYWHERE, *SINCE_LLVM_19, "gfx950"),
}
LEVELS = ("-O0", "-O1", "-O2", "-O2", "-O3", "-O3", "-O3", "-Os")
# Without this, gfx803 may flush a float's denormals.
KEEP_DENORMALS = ("-Xclang", "-fdenormal-fp-math-f32=ieee")


@dataclass(frozen=True)
class Setup:
    toolchain: str
    target: str
    level: str
    wave_size: int

    def flags(self) -> list[str]:
        flags = [f"--toolchain={self.toolchain}", f"-mcpu={self.target}", self.level]
        flags += ["-mwavefrontsize64"] if self.wave_size == 64 and has_wave32(self.target) else []
        flags += KEEP_DENORMALS if self.target == "gfx803" else []
        return flags


def has_wave32(target: str) -> bool:
    return target.startswith("gfx1")


def setup_of(seed: int, batch: int) -> Setup:
    random = Random(f"setup {seed} {batch}")
    turn, position = divmod(batch, len(TARGETS))
    toolchain, targets = list(TARGETS.items())[position]
    target = targets[turn % len(targets)]
    return Setup(toolchain, target, random.choice(LEVELS), random.choice((32, 64)) if has_wave32(target) else 64)
