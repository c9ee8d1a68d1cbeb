"""A random project on disk, and the edits that it goes through."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path
from random import Random

from tests.random_projects import texts
from tests.random_projects.texts import HEADERS, MACROS, RUNTIME, Kind

# HIP's real headers take twenty times as long as all the rest of a compile.
KIND_WEIGHTS = {Kind.OPENCL: 25, Kind.BARE_HIP: 20, Kind.SMALL_HIP: 45, Kind.HIP: 5, Kind.ASSEMBLY: 5}
FOLDERS = (".", "src", "include", "vendor")
LAST_FOLDER = "fallback"  # has every header, so that an include is always found
RARE_FLAGS = (
    ["-O1"],
    ["-O2"],
    ["-g"],
    ["-fno-inline"],
    ["-ffast-math"],
    ["-Wall"],
    ["-Wunused-macros"],
    ["-Wp,-DNDEBUG"],
    ["-Wp,-include,config.h"],
    ["-Xclang", "-DUSE_FAST=1"],
    ["-Xclang", "-imacros", "-Xclang", "config.h"],
    ["-fmacro-prefix-map=include=elsewhere"],
    ["-mllvm", "-inline-threshold=0"],
    ["-DTILE=DEPTH"],
    ["-UNDEBUG"],
)


class Project:
    def __init__(self, rng: Random, folder: Path, miniature: Path) -> None:
        self.rng, self.folder, self.miniature = rng, folder, miniature
        self.kind = rng.choices(list(KIND_WEIGHTS), list(KIND_WEIGHTS.values()))[0]
        suffix = {Kind.OPENCL: ".cl", Kind.ASSEMBLY: ".s"}.get(self.kind, ".hip")
        self.source = rng.choice(["k", "src/k"]) + suffix
        self.crlf = rng.random() < 0.1
        self.before: dict[str, bytes] = {}
        for name in FOLDERS:
            (folder / name).mkdir(parents=True, exist_ok=True)
        for name in HEADERS:
            self.write(f"{LAST_FOLDER}/{name}", texts.header(rng, self.kind, name))
        for _ in range(rng.randrange(6)):
            self.add_header()
        self.preamble = texts.preamble(rng, self.kind)
        self.edit_kernel()
        self.choose_paths()
        self.choose_macros()
        self.other_flags = [flag for flags in RARE_FLAGS if rng.random() < 0.025 for flag in flags]
        if rng.random() < 0.3:
            self.other_flags.append("--split-kernels")
        if rng.random() < 0.03:
            self.other_flags.append(f"-ffile-prefix-map={folder}=/project")

    def arguments(self) -> list[str]:
        own = {Kind.BARE_HIP: ["-nogpuinc"], Kind.SMALL_HIP: [f"--hip-path={self.miniature}"]}.get(self.kind, [])
        return ["-mcpu=gfx906", "--root=.", *own, *self.paths, *self.macros, *self.other_flags, self.source]

    def write(self, name: str, text: str) -> None:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists():
            self.before[name] = path.read_bytes()
        path.unlink(missing_ok=True)
        path.write_text(text, encoding="utf-8", newline="\r\n" if self.crlf else "\n")

    def headers(self) -> list[tuple[str, str]]:
        """Each one's folder and name."""
        places = [(folder, name) for folder in (*FOLDERS, LAST_FOLDER) for name in (*HEADERS, RUNTIME)]
        return [(folder, name) for folder, name in places if (self.folder / folder / name).exists()]

    # The edits.

    def nothing(self) -> None:
        pass

    def edit_kernel(self) -> None:
        self.write(self.source, self.preamble + texts.body(self.rng, self.kind))

    def edit_preamble(self) -> None:
        self.preamble = texts.preamble(self.rng, self.kind)
        self.edit_kernel()

    def add_header(self) -> None:
        shadows_hip = self.kind in (Kind.HIP, Kind.SMALL_HIP) and self.rng.random() < 0.15
        name = RUNTIME if shadows_hip else self.rng.choice(HEADERS)
        self.write(f"{self.rng.choice(FOLDERS)}/{name}", texts.header(self.rng, self.kind, name))

    def edit_header(self) -> None:
        folder, name = self.rng.choice(self.headers())
        self.write(f"{folder}/{name}", texts.header(self.rng, self.kind, name))

    def edit_in_secret(self) -> None:
        """Keeps each header's inode, size and modification time."""
        for folder, name in self.headers():
            path = self.folder / folder / name
            status = path.stat()
            path.write_bytes(path.read_bytes().replace(b"x + ", b"x - ").replace(b"x * ", b"x ^ "))
            os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))

    def touch_headers(self) -> None:
        for folder, name in self.headers():
            (self.folder / folder / name).touch()

    def remove_header(self) -> None:
        folder, name = self.rng.choice(self.headers())
        if folder != LAST_FOLDER:
            (self.folder / folder / name).unlink()

    def link_header(self) -> None:
        name = self.rng.choice(HEADERS)
        link = self.folder / self.rng.choice(FOLDERS) / name
        link.parent.mkdir(exist_ok=True)
        link.unlink(missing_ok=True)
        link.symlink_to(os.path.relpath(self.folder / LAST_FOLDER / name, link.parent))

    def undo(self) -> None:
        for name, content in self.before.items():
            (self.folder / name).write_bytes(content)

    def move(self) -> None:
        """Leaves the old checkout, with other content."""
        copy = self.folder.with_name(self.folder.name + "+")
        shutil.copytree(self.folder, copy, symlinks=True)
        self.edit_in_secret()
        self.folder = copy

    def choose_paths(self) -> None:
        rng = self.rng
        flags = ["-I"] if self.kind == Kind.ASSEMBLY else ["-I", "-I", "-iquote", "-isystem", "-idirafter"]
        self.paths = [word for name in rng.sample(FOLDERS, rng.randrange(4)) for word in (rng.choice(flags), name)]
        self.paths += [rng.choice(flags[:1] + flags[3:]), LAST_FOLDER]
        for flag in ("-include", "-imacros"):
            if self.kind != Kind.ASSEMBLY and rng.random() < 0.12:
                self.paths += [flag, rng.choice(["", LAST_FOLDER + "/"]) + rng.choice(HEADERS)]

    def choose_macros(self) -> None:
        self.macros = [f"-D{name}={self.rng.randrange(3)}" for name in MACROS if self.rng.random() < 0.25]

    def edit(self) -> str:
        """Makes a random edit, and names it."""
        weights: dict[Callable[[], None], int] = {
            self.edit_kernel: 8,
            self.choose_macros: 3,
            self.nothing: 1,
            self.edit_preamble: 1,
            self.add_header: 2,
            self.edit_header: 2,
            self.edit_in_secret: 1,
            self.touch_headers: 1,
            self.remove_header: 1,
            self.link_header: 1,
            self.undo: 1,
            self.move: 1,
            self.choose_paths: 1,
        }
        chosen = self.rng.choices(list(weights), list(weights.values()))[0]
        chosen()
        return chosen.__name__
