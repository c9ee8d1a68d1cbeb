"""The toolchains that come with a clang of the same LLVM, to hold hsacc against."""

from dataclasses import dataclass
from pathlib import Path

from tests.support.project import SetupError

DEBIAN_PREFIX = Path("/usr")
# Without this, clang-15 and hipcc link with whichever lld is on PATH.
DEBIAN_LINKER_FLAG = "-B/usr/lib/llvm-15/bin"
DEBIAN_LIBRARIES_FLAG = "--rocm-device-lib-path=/usr/lib/x86_64-linux-gnu/amdgcn/bitcode"


@dataclass(frozen=True)
class Release:
    comgr: str
    clang: str
    clang_flags: tuple[str, ...]
    targets: tuple[str, ...]  # swept by default
    has_rocr: bool = True


RELEASES = (
    Release(
        "2.4",
        "clang-15",
        (DEBIAN_LINKER_FLAG, DEBIAN_LIBRARIES_FLAG),
        ("gfx803", "gfx906", "gfx90a", "gfx1030"),
    ),
    # conda-forge's clang has neither a linker nor device libraries, so it stops at an object.
    Release("2.8", "clang-19", ("-c", "-nogpulib"), ("gfx942", "gfx1100", "gfx1201")),
    # rocm-7.0 has no clang, and Debian 12 has none of its LLVM. This one is the nearest.
    Release("3.0", "/usr/bin/clang-22", ("-c", "-nogpulib"), ("gfx942", "gfx950", "gfx1201"), has_rocr=False),
)


@dataclass(frozen=True)
class Toolchain:
    prefix: Path
    release: Release

    def clang_command(self) -> list[str]:
        """The toolchain's own clang, set up for OpenCL C."""
        clang = self.prefix / "bin" / self.release.clang
        if not clang.is_file():
            raise SetupError(f"'{clang}' does not exist; './dev setup' installs the peers")
        return [str(clang), "-target", "amdgcn-amd-amdhsa", *self.release.clang_flags]


def toolchain_at(prefix: Path) -> Toolchain:
    for release in RELEASES:
        library = f"libamd_comgr.so.{release.comgr}*"
        if any(any(prefix.glob(f"{folder}/{library}")) for folder in ("lib", "lib/*-linux-gnu", "usr/lib/*-linux-gnu")):
            return Toolchain(prefix.resolve(), release)
    raise SetupError(f"'{prefix}' holds no comgr {' or '.join(release.comgr for release in RELEASES)}")
