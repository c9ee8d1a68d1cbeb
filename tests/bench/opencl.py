"""Times one launch of a kernel on the first OpenCL device, which is PoCL's."""

import contextlib
import ctypes
import time
from collections.abc import Sequence
from ctypes import byref, c_char_p, c_int, c_size_t, c_uint, c_uint64, c_void_p
from pathlib import Path

from tests.support.project import SetupError

ANY_DEVICE, USE_HOST_POINTER = 0xFFFFFFFF, 1 << 3

# A buffer, which the kernel may change, or the bytes of a value.
Argument = bytearray | bytes


class Launch:
    def __init__(self, source: Path, kernel: str, arguments: Sequence[Argument], grid: Sequence[int],
                 group: Sequence[int]) -> None:
        self.library = ctypes.CDLL("libOpenCL.so.1")
        self.sizes = [(c_size_t * len(grid))(*sizes) for sizes in (grid, group)]
        platform, device = c_void_p(), c_void_p()
        self.call("clGetPlatformIDs", 1, byref(platform), None)
        self.call("clGetDeviceIDs", platform, c_uint64(ANY_DEVICE), 1, byref(device), None)
        context = self.create("clCreateContext", None, 1, byref(device), None, None)
        self.queue = self.create("clCreateCommandQueue", context, device, c_uint64(0))
        program = self.create("clCreateProgramWithSource", context, 1, byref(c_char_p(source.read_bytes())), None)
        with contextlib.chdir(source.parent):  # its options are split at spaces
            self.call("clBuildProgram", program, 0, None, b"-I.", None, None)
        self.kernel = self.create("clCreateKernel", program, kernel.encode())
        for index, argument in enumerate(arguments):
            value = bytes(argument)
            if isinstance(argument, bytearray):
                memory = (ctypes.c_char * len(argument)).from_buffer(argument)
                value = bytes(self.create("clCreateBuffer", context, c_uint64(USE_HOST_POINTER),
                                          c_size_t(len(argument)), memory))
            self.call("clSetKernelArg", self.kernel, c_uint(index), c_size_t(len(value)), value)
        self.seconds()  # PoCL compiles for a group's size at the first launch

    def call(self, name: str, *arguments: object) -> None:
        if status := self.library[name](*arguments):
            raise SetupError(f"{name} gave {status}; install pocl-opencl-icd")

    def create(self, name: str, *arguments: object) -> c_void_p:
        function, status = self.library[name], c_int()
        function.restype = c_void_p
        handle = function(*arguments, byref(status))
        if status.value:
            raise SetupError(f"{name} gave {status.value}")
        return c_void_p(handle)

    def seconds(self) -> float:
        start = time.perf_counter()
        grid, group = self.sizes
        self.call("clEnqueueNDRangeKernel", self.queue, self.kernel, len(grid), None, grid, group, 0, None, None)
        self.call("clFinish", self.queue)
        return time.perf_counter() - start
