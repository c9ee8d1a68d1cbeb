"""Checking a launch's arguments against the kernel's parameters."""

from __future__ import annotations

import ctypes
import math
import numbers
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from . import _host, _native
from ._errors import ArgumentError
from ._host import HostArray
from ._memory import Allocation, DeviceArray, Image, Sampler

_DTYPES = {
    b"char": "int8",
    b"uchar": "uint8",
    b"short": "int16",
    b"ushort": "uint16",
    b"int": "int32",
    b"uint": "uint32",
    b"long": "int64",
    b"ulong": "uint64",
    b"half": "float16",
    b"float": "float32",
    b"double": "float64",
}

# Text and truth values are bytes to a kernel.
_ALSO_TAKES = {"int8": ("uint8", "bytes8"), "uint8": ("bool", "bytes8")}


@dataclass(frozen=True)
class Parameter:
    """What a kernel's metadata, debug information or C++ name tells. A text that is not known is ""."""

    name: str
    kind: str
    """One of "value", "pointer", "local", "image", "sampler" and "other"."""
    type: str
    """As the source has it."""
    dtype: str
    """NumPy's name for the scalars of the value, or of what is pointed to."""
    width: int
    """Of a vector; 1 for a scalar, and 0 when not known."""
    size: int
    is_const: bool
    takes_strides: bool = False
    """The kernel is told the array's strides, so that it need not be in C order."""

    def __str__(self) -> str:
        unknown = f"{self.size}-byte value" if self.kind == "value" else self.kind
        return f"{self.type or unknown} {self.name}".rstrip()


def read_parameter(native: _native.Parameter) -> Parameter:
    name, kind, type_name = map(_native.decode, (native.name, native.kind, native.type))
    dtype = _DTYPES.get(native.scalar, "")
    return Parameter(name, kind, type_name, dtype, native.width, native.size, bool(native.is_const))


@dataclass(frozen=True)
class Local:
    """The argument for an OpenCL `local` pointer: that many bytes of LDS."""

    nbytes: int


Checked: TypeAlias = bytes | Local | Allocation | HostArray


def whole_number(value: object, least: int, most: int, what: str) -> int:
    if not isinstance(value, (numbers.Integral, np.bool_)):
        raise ArgumentError(f"{what} must be an integer, not {value!r}")
    if not least <= int(value) <= most:
        raise ArgumentError(f"{what} must be from {least} to {most}, not {value}")
    return int(value)


def _scalar(value: Any, dtype: np.dtype[Any]) -> bytes:
    value = value[()] if isinstance(value, np.ndarray) else value
    if dtype.kind in "biu":
        least, most = (0, 1) if dtype.kind == "b" else (np.iinfo(dtype).min, np.iinfo(dtype).max)
        return whole_number(value, least, most, "it").to_bytes(dtype.itemsize, "little", signed=least < 0)
    if not isinstance(value, numbers.Real) and not (isinstance(value, np.generic) and value.dtype == dtype):
        raise ArgumentError(f"it must be a real number, not {type(value).__name__}")
    try:
        with np.errstate(over="ignore"):
            rounded = np.array(float(value)).astype(dtype)
        if np.isfinite(rounded) or not math.isfinite(value):
            return rounded.tobytes()
    except OverflowError:
        pass
    raise ArgumentError(f"{value} is too large for {dtype}")


def _struct(parameter: Parameter, value: Any) -> bytes:
    if isinstance(value, (np.generic, np.ndarray)):
        _host.check_dtype(value.dtype)
        return value.tobytes()
    if isinstance(value, (bytes, bytearray, ctypes.Structure, ctypes.Union, ctypes.Array, ctypes._SimpleCData)):
        return bytes(value)
    raise ArgumentError(
        f"hsacc knows only that it has {parameter.size} bytes, so a Python {type(value).__name__} is not enough\n"
        "pass a NumPy scalar such as np.int32(1), a NumPy or ctypes structure, or bytes"
    )


def _value(parameter: Parameter, value: Any) -> bytes:
    if not parameter.dtype:
        packed = _struct(parameter, value)
    elif parameter.width == 1:
        packed = _scalar(value, np.dtype(parameter.dtype))
    elif isinstance(value, (list, tuple, np.ndarray)) and np.shape(value) == (parameter.width,):
        packed = b"".join(_scalar(item, np.dtype(parameter.dtype)) for item in value).ljust(parameter.size, b"\0")
    else:
        raise ArgumentError(f"it needs a sequence of {parameter.width} numbers")
    if len(packed) != parameter.size:
        raise ArgumentError(f"it has {parameter.size} bytes, but {len(packed)} were given")
    return packed


def _check_elements(parameter: Parameter, array: DeviceArray | np.ndarray[Any, Any]) -> None:
    _host.check_dtype(array.dtype)
    wanted = parameter.dtype
    if wanted and array.dtype.name not in (wanted, *_ALSO_TAKES.get(wanted, ())):
        raise ArgumentError(
            f"it needs an array of {wanted}, not of {array.dtype}\n"
            ".astype() converts the values, and .view() keeps the bytes"
        )
    # OpenCL pads a vector of three. HIP's is a template, and is not padded.
    if parameter.width == 3 and "<" not in parameter.type:
        if array.shape[-1:] != (4,):
            raise ArgumentError(
                f"a vector of 3 takes the room of 4, so the last axis needs 4; its shape is {array.shape}"
            )
    elif parameter.width > 1 and array.size % parameter.width:
        raise ArgumentError(f"{array.size} values are no whole number of vectors of {parameter.width}")


def _pointer(parameter: Parameter, value: Any) -> Checked:
    if value is None:
        return bytes(parameter.size)
    if isinstance(value, DeviceArray):
        _check_elements(parameter, value)
        return value
    host = _host.view(value)
    _check_elements(parameter, host.array)
    if not host.array.flags.c_contiguous and not (parameter.takes_strides and min(host.array.strides) >= 0):
        wanted = "without negative strides" if parameter.takes_strides else "in C order, without gaps"
        raise ArgumentError(
            f"it needs an array {wanted}; this has shape {host.array.shape} and strides {host.array.strides}\n"
            "np.ascontiguousarray() makes such a copy"
        )
    return host


def check(parameter: Parameter, value: Any) -> Checked:
    if parameter.kind == "pointer":
        return _pointer(parameter, value)
    if parameter.kind == "local":
        if not isinstance(value, Local):
            raise ArgumentError("it is a local pointer, so it needs hsacc.Local(nbytes)")
        return Local(whole_number(value.nbytes, 1, 2**32 - 1, "its size"))
    if parameter.kind in ("image", "sampler"):
        if not isinstance(value, (Image, Sampler)):
            raise ArgumentError(f"it needs a result of device.{parameter.kind}(), not {type(value).__name__}")
        return value
    return _value(parameter, value)
