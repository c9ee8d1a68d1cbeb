"""An open device, and the order in which what it holds is released.

The collector may run in the middle of any call, and Ctrl-C may strike before any function. So collecting a
module or an array runs no Python code: it only queues its resource, which the device's next call frees.
"""

from __future__ import annotations

import ctypes
import os
import sys
import threading
import weakref
from collections import deque
from collections.abc import Callable
from typing import Any, TypeVar

from . import _native
from ._errors import ClosedError, Error, Finding, KernelError
from ._records import read_records

Result = TypeVar("Result")

# Python runs signal handlers only between calls into the library.
_SECONDS_BETWEEN_SIGNALS = 0.05


class Resource(weakref.ref[object]):
    """A module's handle or an allocation's address, and a weak reference to the object that owns it."""

    handle = 0
    is_module = is_closed = False


class Session:
    def __init__(self) -> None:
        self.handle = ctypes.c_void_p()
        self._library = _native.library()
        self._process = os.getpid()
        self._lock = threading.RLock()
        self._user: int | None = None  # the thread that is in the middle of a call
        self._is_closing = False
        self._is_launched = False  # the library may hold a launch, or its status
        self._resources: dict[int, Resource] = {}
        self._released: deque[Resource] = deque()
        printed = self._printed = deque[bytes]()
        self.on_print = _native.PrintCallback(lambda _, text, size: printed.append(ctypes.string_at(text, size)))

    def run(self, work: Callable[[], Result]) -> Result:
        """Has the device to itself, and open, for that work."""
        if os.getpid() != self._process:
            raise ClosedError("the device belongs to the process that this one was forked from\nopen another")
        if self._user == threading.get_ident():
            raise Error("the device is in the middle of another call on this thread")

        def work_if_open() -> Result:
            if self._is_closing:
                raise ClosedError("the device is closed")
            return work()

        return self._occupy(work_if_open)

    def own(self, owner: object, handle: int, is_module: bool = False) -> Resource:
        """The resource is released when its owner is collected. With 0 for a handle, there is nothing to free."""
        resource = Resource(owner, self._released.append)
        resource.handle, resource.is_module = handle, is_module
        self._resources[id(resource)] = resource
        return resource

    def release(self, resource: Resource) -> None:
        resource.is_closed = True
        self._released.append(resource)
        if self._user is None:
            self._tidy_now()

    def close(self) -> None:
        """Stops a launch that another thread waits for."""
        self._is_closing = True
        self._tidy_now()

    def launch(self, *arguments: Any) -> None:
        """Within `run`: hsacc_launch, and the wait for its end."""
        try:
            self._is_launched = True
            _native.check(self._library.hsacc_launch(*arguments))
            while not self._library.hsacc_is_idle(self.handle, _SECONDS_BETWEEN_SIGNALS):
                self._show_printed()
                if self._is_closing:
                    raise ClosedError("the device was closed while the kernel ran")
            self._collect()
            self._is_launched = False
        finally:
            self._stop_launch()

    def _stop_launch(self) -> None:
        if self._is_launched:
            self._library.hsacc_cancel(self.handle)
            self._library.hsacc_wait(self.handle)
            self._is_launched = False

    def _collect(self) -> None:
        pointer = ctypes.POINTER(_native.Report)()
        status = self._library.hsacc_wait_for_report(ctypes.byref(pointer), self.handle)
        if not status:
            return
        text = _native.last_error()
        report = _native.take_report(pointer) if pointer else None
        error = _native.failure(status, report.text if report else text, KernelError)
        if report and isinstance(error, KernelError):
            error.findings = read_records(Finding, report.json["findings"])
        raise error

    def _show_printed(self) -> None:
        while self._printed:
            print(_native.decode(self._printed.popleft()), end="", file=sys.stdout)

    def _occupy(self, work: Callable[[], Result]) -> Result:
        # From Python 3.14, Ctrl-C can strike just after `with` has taken a lock, which then stays held.
        try:
            self._lock.acquire()
            try:
                self._user = threading.get_ident()
                self._free_released()
                return work()
            finally:
                try:
                    self._tidy()
                finally:
                    self._user = None
        finally:
            try:  # contextlib.suppress would be Python code before the release
                self._lock.release()
            except RuntimeError:
                pass

    def _tidy_now(self) -> None:
        if os.getpid() == self._process and self._user != threading.get_ident():
            self._occupy(lambda: None)

    def _free(self, resource: Resource) -> None:
        if self._resources.pop(id(resource), None) is None or not self.handle:
            return
        if resource.is_module:
            self._library.hsacc_module_close(resource.handle)
        else:
            self._library.hsacc_free(self.handle, resource.handle)

    def _free_released(self) -> None:
        self._stop_launch()  # a second Ctrl-C may have cut that short
        while self._released:
            self._free(self._released.popleft())

    def _tidy(self) -> None:
        self._free_released()
        if self._is_closing and self.handle:
            for resource in reversed(list(self._resources.values())):
                self._free(resource)
            handle, self.handle = self.handle, ctypes.c_void_p()
            self._library.hsacc_device_close(handle)
        self._show_printed()
