import copy
import gc
import itertools
import os
import threading
import time

import hsacc
import numpy as np
import pytest

SOURCE = """
global int counter;
kernel void spin(global volatile int *flag) { while (!*flag); }
kernel void fill(global int *out) { *out = 7; }
"""

START = f"""
import os, signal, threading, time
import numpy as np
import hsacc

code = hsacc.compile(source={SOURCE!r}, target="gfx906", flags=["-cl-std=CL2.0", "-fvisibility=default"])
device = hsacc.Device.simulator("gfx906")
module = device.load(code)
out = np.zeros(1, np.int32)
"""


@pytest.fixture(scope="module")
def code():
    return hsacc.compile(source=SOURCE, target="gfx906", flags=["-cl-std=CL2.0", "-fvisibility=default"])


def thread_count():
    gc.collect()
    return len(os.listdir("/proc/self/task"))


@pytest.mark.parametrize("closes", [True, False])
def test_any_order_of_closing_and_collecting(code, closes):
    before = thread_count()
    for order in itertools.permutations(["device", "module", "array", "variable"]):
        device = hsacc.Device.simulator("gfx906")
        held = {"device": device, "module": device.load(bytes(code)), "array": device.zeros(1, np.int32)}
        held["variable"] = held["module"].variable("counter", np.int32)
        del device
        for done, name in enumerate(order, 1):
            if closes:
                held[name].close()
                held[name].close()
            else:
                del held[name]
            gone = set(order[:done]) if closes else set()
            for user, needs in ("array", {"device", "array"}), ("variable", {"device", "module", "variable"}):
                if gone & needs:
                    with pytest.raises(hsacc.ClosedError):
                        held[user].numpy()
                elif user in held:
                    assert held[user].numpy() == 0
    held.clear()
    assert thread_count() == before


def test_a_kernel_keeps_its_module_and_device(code):
    fill = hsacc.Device.simulator("gfx906").load(code)["fill"]
    gc.collect()
    out = np.zeros(1, np.int32)
    fill(out, grid=1)
    assert out == 7
    closed = fill.device.zeros(1, np.int32)
    closed.close()
    with pytest.raises(hsacc.ClosedError, match="DeviceArray"):
        fill(closed, grid=1)
    fill.module.close()
    with pytest.raises(hsacc.ClosedError, match="module"):
        fill(out, grid=1)
    for owner in fill.device, fill.module, closed:
        with pytest.raises(hsacc.ArgumentError):
            copy.copy(owner)


def test_other_threads_run_and_may_close_during_a_launch(code):
    device = hsacc.Device.simulator("gfx906")
    module, flag = device.load(code), device.zeros(1, np.int32)
    spin = module["spin"]

    def close_all():
        time.sleep(0.2)
        for owner in flag, module, device:
            owner.close()

    closer = threading.Thread(target=close_all)
    closer.start()
    with pytest.raises(hsacc.ClosedError):
        spin(flag, grid=1, timeout=60)
    closer.join()


def test_ctrl_c_stops_a_kernel_and_loses_nothing(script):
    # As from a terminal, the signal reaches the worker too.
    text = """
threading.Timer(0.3, os.killpg, (0, signal.SIGINT)).start()
try:
    module["spin"](out, grid=256)
except KeyboardInterrupt:
    code = hsacc.compile(source="kernel void other(global int *p) { *p = 8; }", target="gfx906")
    device.load(code)["other"](out, grid=1)
    print(out[0])
"""
    assert script(START + text) == "8\n"


def test_ctrl_c_at_any_moment_leaves_the_device_free(script):
    text = """
signal.signal(signal.SIGALRM, signal.default_int_handler)
fill = module["fill"]
for turn in range(1500):
    try:
        signal.setitimer(signal.ITIMER_REAL, 1e-5 + turn * 3e-7)
        while True:
            fill(out, grid=1)
            fill(device.empty(1, np.int32), grid=1)
    except KeyboardInterrupt:
        pass
out[0] = 0
other = threading.Thread(target=lambda: fill(out, grid=1))
other.start()
other.join()
print(out[0])
"""
    assert script(START + text) == "7\n"


def test_a_second_ctrl_c_while_a_kernel_is_stopped(script):
    text = """
library = hsacc._native.library()
cancel = library.hsacc_cancel
def cancel_and_interrupt(handle):
    library.hsacc_cancel = cancel
    cancel(handle)
    raise KeyboardInterrupt
library.hsacc_cancel = cancel_and_interrupt
threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    module["spin"](out, grid=1)
except KeyboardInterrupt:
    module["fill"](out, grid=1)
print(out[0])
"""
    assert script(START + text) == "7\n"


def test_ctrl_c_ends_the_wait_for_a_compile(script):
    text = """
os.mkfifo("never.h")
threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    hsacc.compile(source='#include "never.h"', target="gfx906")
except KeyboardInterrupt:
    print("stopped")
"""
    assert script(START + text) == "stopped\n"


def test_a_signal_handler_may_close_the_device(script):
    text = """
signal.signal(signal.SIGALRM, lambda *_: device.close())
signal.setitimer(signal.ITIMER_REAL, 0.2)
try:
    module["spin"](out, grid=1)
except hsacc.ClosedError:
    print("closed")
"""
    assert script(START + text) == "closed\n"


def test_the_interpreter_ends_while_a_kernel_runs(script):
    text = """
def spin():
    try:
        module["spin"](device.zeros(1, np.int32), grid=1)
    except hsacc.ClosedError:
        pass
threading.Thread(target=spin, daemon=True).start()
time.sleep(0.2)
print("end")
"""
    assert script(START + text) == "end\n"


def test_a_forked_process_opens_its_own(script):
    text = """
import warnings
warnings.simplefilter("ignore", DeprecationWarning)  # of a fork with threads
if os.fork() == 0:
    try:
        module["fill"](out, grid=1)
    except hsacc.ClosedError:
        hsacc.Device.simulator("gfx906").load(code)["fill"](out, grid=1)
else:
    assert os.wait()[1] == 0
    device.load(code)["fill"](out, grid=1)
print(out[0])
"""
    assert script(START + text) == "7\n7\n"
