"""A GPU or the simulator."""

from __future__ import annotations

import contextlib
import ctypes
import math
import os
import weakref
from collections.abc import Callable, Collection, Sequence
from typing import Any, ParamSpec, TypeVar

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import _host, _native
from ._arguments import whole_number
from ._compile import Code, File, Path, file_input
from ._errors import ArgumentError, Error
from ._memory import DeviceArray, Image, Sampler
from ._module import Module, Sizes, read_sizes
from ._profile import Profile
from ._records import read_record
from ._session import Session

Owner = TypeVar("Owner")
Settings = ParamSpec("Settings")

_IMAGE_AXES = {
    "1d": 1,
    "1d_buffer": 1,
    "2d": 2,
    "2d_depth": 2,
    "1d_array": 2,
    "3d": 3,
    "2d_array": 3,
    "2d_array_depth": 3,
}

_TEXEL_DTYPES = {
    **{f"{kind}_INT{bits}": f"uint{bits}" for kind in ("UNORM", "UNSIGNED") for bits in (8, 16, 32)},
    **{f"{kind}_INT{bits}": f"int{bits}" for kind in ("SNORM", "SIGNED") for bits in (8, 16, 32)},
    "UNORM_SHORT_555": "uint16",
    "UNORM_SHORT_565": "uint16",
    "UNORM_INT_101010": "uint32",
    "HALF_FLOAT": "float16",
    "FLOAT": "float32",
}


def gpu_count() -> int:
    """The GPUs that ROCr offers."""
    return int(_native.library().hsacc_gpu_count())


def _check_flags(checks: str | Sequence[str], suppress: Path | None, seed: int | None) -> list[str]:
    if not isinstance(checks, Collection):
        raise ArgumentError(f"checks takes names, as in 'all' or ['race', 'uninit'], not {checks!r}")
    names = checks if isinstance(checks, str) else ",".join(map(str, checks))
    flags = [f"--check={names}"] if names else []
    flags += [f"--suppress={os.fspath(suppress)}"] if suppress else []
    return flags + ([] if seed is None else ["--schedule=random", f"--seed={seed}"])


class Device:
    """From `Device.simulator`, `Device.gpu` or `Device.open`. Threads that share one take turns."""

    def __init__(self, opener: Any, which: object, flags: Sequence[str], toolchain: Path | None) -> None:
        session = self._session = Session()
        weakref.finalize(self, session.close)
        options = _native.DeviceOptions(
            struct_size=ctypes.sizeof(_native.DeviceOptions),
            print=session.on_print,
            toolchain=_native.encode(toolchain) if toolchain else None,
            compiler=_native.compiler(),
            flags=_native.text_array(flags),
            flag_count=len(flags),
        )
        _native.check(opener(ctypes.byref(session.handle), which, ctypes.byref(options)))
        self.name = _native.decode(_native.library().hsacc_device_name(session.handle))
        """For people: "simulator (gfx906)"."""
        self.target = _native.decode(_native.library().hsacc_device_target(session.handle))
        """With every feature stated: "gfx906:sramecc+:xnack-"."""
        self.is_gpu = bool(_native.library().hsacc_device_is_gpu(session.handle))

    @classmethod
    def simulator(
        cls,
        target: str,
        *,
        checks: str | Sequence[str] = (),
        suppress: Path | None = None,
        seed: int | None = None,
        toolchain: Path | None = None,
    ) -> Device:
        """`checks` and `suppress` are as for `hsacc run`. A `seed` shuffles the order of waves."""
        opener = _native.library().hsacc_device_open_simulator
        return cls(opener, _native.encode(target), _check_flags(checks, suppress, seed), toolchain)

    @classmethod
    def gpu(cls, index: int = 0, *, toolchain: Path | None = None) -> Device:
        return cls(_native.library().hsacc_device_open_gpu, whole_number(index, 0, 2**32, "index"), (), toolchain)

    @classmethod
    def open(cls, target: str | None = None, *, toolchain: Path | None = None) -> Device:
        """The first GPU that runs the target, or else the simulator. With no target: any GPU, or else gfx906."""
        return cls(
            _native.library().hsacc_device_open, None if target is None else _native.encode(target), (), toolchain
        )

    def load(self, file: File) -> Module:
        """Takes a result of `compile`, or any file that `inspect` reads, by name or as bytes."""
        library = _native.library()
        handle = ctypes.c_void_p()
        given = file_input(file)

        def load() -> Module:
            start = ctypes.byref(handle), self._session.handle
            if isinstance(file, Code):
                _native.check(library.hsacc_module_open_output(*start, file._output.pointer))
            elif isinstance(file, (str, os.PathLike)):
                _native.check(library.hsacc_module_open_file(*start, given.name))
            else:
                _native.check(library.hsacc_module_open_memory(*start, bytes(file), given.size))
            return Module(self, handle.value or 0)

        return self._session.run(load)

    def empty(self, shape: Sizes, dtype: DTypeLike) -> DeviceArray:
        """The `uninit` check reports a use of what has not been written since."""
        sizes, element = read_sizes(shape, 0, 2**63, "shape"), np.dtype(dtype)
        _host.check_dtype(element)
        nbytes = whole_number(math.prod(sizes) * element.itemsize, 0, 2**63, "the number of bytes")
        return self._allocate(
            lambda address: DeviceArray(self, address, sizes + element.shape, element.base),
            _native.library().hsacc_allocate,
            nbytes,
        )

    def zeros(self, shape: Sizes, dtype: DTypeLike) -> DeviceArray:
        array = self.empty(shape, dtype)
        array.write(np.zeros((), array.dtype))
        return array

    def array(self, values: ArrayLike, dtype: DTypeLike | None = None) -> DeviceArray:
        """A copy of the values."""
        host = np.asarray(_host.view(values).array if hasattr(values, "__dlpack__") else values, dtype)
        array = self.empty(host.shape, host.dtype)
        array.write(host)
        return array

    def image(self, texels: ArrayLike, order: str, channel_type: str, type: str = "2d") -> Image:
        """For OpenCL, with its names: `device.image(pixels, "RGBA", "UNORM_INT8")`.

        The axes are layers or depth, height, width and channels, as far as the image has them.
        """
        host = np.asarray(texels)
        _host.check_dtype(host.dtype)
        if type not in _IMAGE_AXES or not 0 <= host.ndim - _IMAGE_AXES[type] <= 1:
            raise ArgumentError(
                f"an array of shape {host.shape} is no {type!r} image\nthe types are {', '.join(_IMAGE_AXES)}"
            )
        wanted = _TEXEL_DTYPES.get(str(channel_type).upper().removeprefix("CL_"), host.dtype.name)
        if host.dtype.name != wanted:
            raise ArgumentError(f"a {channel_type} image needs an array of {wanted}, not of {host.dtype}")
        image = self._allocate(
            lambda address: Image(self, address, host.shape, host.dtype),
            _native.library().hsacc_allocate_image,
            _native.encode(type),
            (ctypes.c_uint64 * 3)(*host.shape[_IMAGE_AXES[type] - 1 :: -1]),
            _native.encode(order),
            _native.encode(channel_type),
        )
        image.write(host)
        return image

    def sampler(self, addressing: str, filter: str, normalized: bool = False) -> Sampler:
        """For OpenCL, with its names: `device.sampler("CLAMP_TO_EDGE", "LINEAR")`."""
        return self._allocate(
            lambda address: Sampler(self, address),
            _native.library().hsacc_allocate_sampler,
            _native.encode(addressing),
            _native.encode(filter),
            bool(normalized),
        )

    def profile(
        self, work: Callable[Settings, object], /, *arguments: Settings.args, **settings: Settings.kwargs
    ) -> Profile:
        """Calls `work`, and counts what all its launches on this simulator do."""
        library, session = _native.library(), self._session
        pointer = ctypes.POINTER(_native.Report)()
        is_ours = False

        def start() -> None:
            nonlocal is_ours
            is_ours = True  # in case Ctrl-C strikes as the call returns
            status = library.hsacc_profile_start(session.handle)
            is_ours = not status
            _native.check(status)

        def stop() -> _native.ReportTexts:
            _native.check(library.hsacc_profile_stop(ctypes.byref(pointer), session.handle))
            return _native.take_report(pointer)

        try:
            session.run(start)
            work(*arguments, **settings)
            report = session.run(stop)
        except BaseException:
            if is_ours:
                with contextlib.suppress(Error):
                    session.run(stop)
            raise
        return read_record(Profile, report.json, json=report.json, text=report.text, html=report.html)

    def close(self) -> None:
        """Also ends its modules and arrays, and stops a kernel that another thread waits for."""
        self._session.close()

    def __enter__(self) -> Device:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<hsacc.Device {self.name}>"

    def __reduce__(self) -> Any:
        raise ArgumentError("a Device cannot be copied or pickled\nopen one in each process")

    def _allocate(self, wrap: Callable[[int], Owner], allocator: Any, *arguments: object) -> Owner:
        def allocate() -> Owner:
            address = ctypes.c_uint64()
            _native.check(allocator(ctypes.byref(address), self._session.handle, *arguments))
            return wrap(address.value)

        return self._session.run(allocate)
