"""What stays on a device between launches."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native
from ._errors import ArgumentError, ClosedError

if TYPE_CHECKING:
    from ._device import Device
    from ._module import Module


class Allocation:
    def __init__(self, device: Device, address: int, module: Module | None = None) -> None:
        self.device = device
        self.address = address
        """On the device, as for a pointer in a struct."""
        self._module = module
        self._resource = device._session.own(self, 0 if module else address)

    def close(self) -> None:
        """Frees it now, rather than when it is collected."""
        self.device._session.release(self._resource)

    def _check_open(self) -> None:
        if self._resource.is_closed:
            raise ClosedError(f"the {type(self).__name__} is closed")
        if self._module:
            self._module._check_open()

    def __reduce__(self) -> Any:
        raise ArgumentError(f"a {type(self).__name__} belongs to its device, and cannot be copied or pickled")


class Sampler(Allocation):
    """From `Device.sampler`."""


class _Content(Allocation):
    def __init__(
        self, device: Device, address: int, shape: tuple[int, ...], dtype: np.dtype[Any], module: Module | None = None
    ) -> None:
        super().__init__(device, address, module)
        self._shape, self._dtype = shape, dtype

    @property
    def shape(self) -> tuple[int, ...]:
        return self._shape

    @property
    def dtype(self) -> np.dtype[Any]:
        return self._dtype

    @property
    def size(self) -> int:
        return math.prod(self._shape)

    @property
    def nbytes(self) -> int:
        return self.size * self._dtype.itemsize

    def numpy(self) -> NDArray[Any]:
        """A copy on the host."""
        array = np.empty(self._shape, self._dtype)
        session = self.device._session

        def copy() -> None:
            self._check_open()
            _native.check(
                _native.library().hsacc_copy_from_device(array.ctypes.data, session.handle, self.address, array.nbytes)
            )

        session.run(copy)
        return array

    def write(self, values: ArrayLike) -> None:
        """Replaces the content. The values are converted and broadcast as by `np.copyto`, but integers must fit."""
        array = np.zeros(self._shape, self._dtype)
        try:
            np.copyto(array, values)
            if array.dtype.kind in "iu" and (array != np.asarray(values)).any():
                raise OverflowError("a value does not fit")
        except (OverflowError, TypeError, ValueError) as error:
            raise ArgumentError(f"cannot write that to {self!r}: {error}") from None
        session = self.device._session

        def copy() -> None:
            self._check_open()
            _native.check(
                _native.library().hsacc_copy_to_device(session.handle, self.address, array.ctypes.data, array.nbytes)
            )

        session.run(copy)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ArgumentError("what is on a device reaches the host only as a copy")
        return np.asarray(self.numpy(), dtype)

    def __repr__(self) -> str:
        return f"<hsacc.{type(self).__name__} {self._dtype}{list(self._shape)} on {self.device.name}>"


class DeviceArray(_Content):
    """From `Device.array`, `Device.empty`, `Device.zeros` or `Module.variable`. It is in C order."""


class Image(_Content):
    """From `Device.image`."""
