#!/usr/bin/env python3
"""Gives work to one OpenCL library or program, and prints a digest of each result.

Usage: capture_workloads.py clblast|darktable|ffmpeg|opencv|pyopencl SIDE [PATH-OF-LIBCLBLAST]

OpenCV uses a CPU device only with OPENCV_OPENCL_DEVICE=:CPU: in the environment.
"""

import ctypes
import hashlib
import os
import re
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy

PASSES = 3
random = numpy.random.default_rng(1)


def show(name: str, result: Any) -> None:
    print(name, hashlib.sha256(numpy.ascontiguousarray(result).tobytes()).hexdigest()[:16])


def run_opencv(side: int) -> None:
    import cv2

    cv2.ocl.setUseOpenCL(True)
    print(cv2.ocl.Device_getDefault().name())
    picture = cv2.GaussianBlur(random.integers(0, 256, (side, side, 3), numpy.uint8), (5, 5), 0)
    colour, grey = cv2.UMat(picture), cv2.UMat(picture[:, :, 0].copy())
    real = cv2.UMat(random.random((side, side), numpy.float32))
    turn = cv2.getRotationMatrix2D((side / 2, side / 2), 20, 1)
    calls: dict[str, Callable[[], Any]] = {
        "grey": lambda: cv2.cvtColor(colour, cv2.COLOR_BGR2GRAY),
        "hsv": lambda: cv2.cvtColor(colour, cv2.COLOR_BGR2HSV),
        "gauss": lambda: cv2.GaussianBlur(real, (7, 7), 1.5),
        "box": lambda: cv2.blur(grey, (9, 9)),
        "median": lambda: cv2.medianBlur(grey, 5),
        "bilateral": lambda: cv2.bilateralFilter(grey, 7, 30, 3),
        "sobel": lambda: cv2.Sobel(grey, cv2.CV_16S, 1, 0),
        "laplace": lambda: cv2.Laplacian(real, cv2.CV_32F),
        "erode": lambda: cv2.erode(grey, numpy.ones((5, 5), numpy.uint8)),
        "resize": lambda: cv2.resize(colour, None, fx=1.5, fy=1.5, interpolation=cv2.INTER_CUBIC),
        "warp": lambda: cv2.warpAffine(real, turn, (side, side)),
        "pyramid": lambda: cv2.pyrDown(real),
        "threshold": lambda: cv2.threshold(grey, 127, 255, cv2.THRESH_BINARY)[1],
        "equalise": lambda: cv2.equalizeHist(grey),
        "clahe": lambda: cv2.createCLAHE().apply(grey),
        "harris": lambda: cv2.cornerHarris(real, 3, 3, 0.04),
        "integral": lambda: cv2.integral(grey),
        "transpose": lambda: cv2.transpose(real),
        "flip": lambda: cv2.flip(colour, 1),
        "blend": lambda: cv2.addWeighted(real, 0.3, real, 0.5, 0.1),
        "exp": lambda: cv2.exp(real),
        "fourier": lambda: cv2.dft(real),
        "product": lambda: cv2.gemm(real, real, 1, None, 0),
        "sum": lambda: numpy.array(cv2.sumElems(grey)),
        "extremes": lambda: numpy.array(cv2.minMaxLoc(real)[:2]),
    }
    for name, call in calls.items():
        result = [call() for _ in range(PASSES)][-1]
        show(name, result.get() if isinstance(result, cv2.UMat) else result)


def run_pyopencl(side: int) -> None:
    import pyopencl
    from pyopencl import algorithm, array, clmath, clrandom

    context = pyopencl.create_some_context(interactive=False)
    queue = pyopencl.CommandQueue(context)
    one = array.to_device(queue, random.random(side * side, numpy.float32))
    other = array.to_device(queue, random.random(side * side, numpy.float32))
    keys = array.to_device(queue, random.integers(0, side * side, side * side, numpy.int32))
    calls: dict[str, Callable[[], Any]] = {
        "arithmetic": lambda: (2 * one + other) / (other + 1) * one,
        "functions": lambda: clmath.exp(clmath.sin(one)) ** 1.5,
        "sum": lambda: array.sum(one),
        "dot": lambda: array.dot(one, other),
        "largest": lambda: array.max(keys),
        "scan": lambda: array.cumsum(one),
        "gather": lambda: array.take(one, keys),
        "choose": lambda: array.if_positive(one - other, one, other),
        "convert": lambda: keys.astype(numpy.float64),
        "range": lambda: array.arange(queue, side * side, dtype=numpy.int32).reverse(),
        "random": lambda: clrandom.PhiloxGenerator(context, seed=1).normal(queue, side * side, numpy.float32),
        "select": lambda: algorithm.copy_if(keys, "ary[i] % 3 == 0")[1],
        "sort": lambda: algorithm.RadixSort(context, "int *ary", "ary[i]", ["ary"])(keys, key_bits=8)[0][0],
    }
    for name, call in calls.items():
        show(name, [call() for _ in range(PASSES)][-1].get())


def run_clblast(side: int, library: str = "libclblast.so.1") -> None:
    """Through ctypes, so that it needs no binding on the machine."""
    handle, size, real = ctypes.c_void_p, ctypes.c_size_t, ctypes.c_float
    opencl, blas = ctypes.CDLL("libOpenCL.so.1"), ctypes.CDLL(library)
    for maker in (opencl.clCreateContext, opencl.clCreateCommandQueue, opencl.clCreateBuffer):
        maker.restype = handle
    platforms, count, device = (handle * 8)(), ctypes.c_uint(), handle()
    opencl.clGetPlatformIDs(8, platforms, ctypes.byref(count))
    kind = ctypes.c_ulong(4 if "USE_GPU" in os.environ else 2)
    next(one for one in platforms[: count.value] if opencl.clGetDeviceIDs(handle(one), kind, 1, ctypes.byref(device), None) == 0)
    context = handle(opencl.clCreateContext(None, 1, ctypes.byref(device), None, None, None))
    queue = handle(opencl.clCreateCommandQueue(context, device, ctypes.c_ulong(0), None))

    def buffer() -> Any:
        values = random.random(side * side, numpy.float32)
        return handle(opencl.clCreateBuffer(context, ctypes.c_ulong(32), size(values.nbytes), handle(values.ctypes.data), None))

    a, b, c = buffer(), buffer(), buffer()
    n, odd, small, whole, zero, one = size(side), size(side - 3), size(48), size(side * side), size(0), size(1)
    row_major, plain, transposed, upper, left = 101, 111, 112, 121, 141
    half, scale = real(0.5), real(1 / side)
    calls: list[tuple[str, list[Any]]] = [
        ("Saxpy", [whole, half, a, zero, one, c, zero, one]),
        ("Sscal", [whole, half, c, zero, one]),
        ("Scopy", [whole, b, zero, one, c, zero, one]),
        ("Sswap", [whole, b, zero, one, a, zero, one]),
        ("Sdot", [whole, c, zero, a, zero, one, b, zero, one]),
        ("Snrm2", [whole, c, one, a, zero, one]),
        ("Sasum", [whole, c, size(2), a, zero, one]),
        ("Sgemv", [row_major, plain, n, n, scale, a, zero, n, b, zero, one, half, c, zero, one]),
        ("Sgemv", [row_major, transposed, odd, odd, scale, a, zero, n, b, zero, one, half, c, zero, one]),
        ("Sger", [row_major, n, n, half, a, zero, one, b, zero, one, c, zero, n]),
        ("Sgemm", [row_major, plain, plain, odd, odd, odd, scale, a, zero, n, b, zero, n, half, c, zero, n]),
        ("Sgemm", [row_major, plain, transposed, small, small, small, scale, a, zero, n, b, zero, n, half, c, zero, n]),
        ("Ssyrk", [row_major, upper, plain, n, n, scale, a, zero, n, half, c, zero, n]),
        ("Ssymm", [row_major, left, upper, n, n, scale, a, zero, n, b, zero, n, half, c, zero, n]),
        ("Somatcopy", [row_major, transposed, n, n, half, a, zero, n, c, zero, n]),
    ]
    result = numpy.empty(side * side, numpy.float32)
    for name, arguments in calls:
        for _ in range(PASSES):
            if status := getattr(blas, "CLBlast" + name)(*arguments, ctypes.byref(queue), None):
                sys.exit(f"{name} failed with {status}")
        opencl.clEnqueueReadBuffer(queue, c, 1, zero, size(result.nbytes), handle(result.ctypes.data), 0, None, None)
        show(name, result)


def run_ffmpeg(side: int) -> None:
    """Each OpenCL filter that has kernels of its own, apart from tonemap."""
    planar = "format=yuv420p,hwupload"
    two = f"{planar},split[a][b];[b]transpose_opencl[c];[a][c]"
    maps = "split=3[a][b][c];[a]format=rgba,hwupload[d];[b]format=gray16,geq=lum=Y,hwupload[e];[c]format=gray16,geq=lum=X,hwupload[f];[d][e][f]"
    graphs = {name: f"{planar},{name}_opencl" for name in ("avgblur", "boxblur", "dilation", "erosion", "prewitt", "roberts", "sobel", "transpose", "unsharp")}
    graphs |= {
        "colorkey": "format=rgba,hwupload,colorkey_opencl=red:0.3:0.2",
        "convolution": f"{planar},convolution_opencl=0m='0 -1 0 -1 5 -1 0 -1 0'",
        "deshake": f"{planar},deshake_opencl",
        "nlmeans": f"{planar},nlmeans_opencl=s=10:r=3",
        "overlay": f"{two}overlay_opencl=16:16",
        "pad": f"{planar},pad_opencl=iw+32:ih+32:16:16",
        "remap": f"{maps}remap_opencl",
        "xfade": f"{two}xfade_opencl=duration=0.2:offset=0",
    }
    for name, graph in graphs.items():
        command = ["ffmpeg", "-v", "error", "-init_hw_device", "opencl=cl", "-filter_hw_device", "cl", "-filter_complex"]
        pixels = "rgba" if "rgba" in graph else "yuv420p"
        command += [f"testsrc2=s={side}x{side}:d=0.2,{graph},hwdownload,format={pixels}", "-f", "rawvideo", "-"]
        show(name, numpy.frombuffer(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout, numpy.uint8))


def sidecar_for(module: str, version: int, values: bytes) -> str:
    """An XMP file for darktable that switches this module on."""
    return (
        '<?xml version="1.0"?><x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
        '<rdf:Description xmlns:darktable="http://darktable.sf.net/" darktable:xmp_version="5" darktable:iop_order_version="2" '
        'darktable:auto_presets_applied="1" darktable:history_end="1"><darktable:history><rdf:Seq><rdf:li darktable:num="0" '
        f'darktable:operation="{module}" darktable:enabled="1" darktable:modversion="{version}" darktable:params="{values.hex()}"/>'
        "</rdf:Seq></darktable:history></rdf:Description></rdf:RDF></x:xmpmeta>"
    )


def run_darktable(side: int) -> None:
    """Exports a picture once for each module that comes with presets, with the first of those."""
    os.environ["POCL_EXTRA_BUILD_FLAGS"] = "-I/usr/share/darktable/kernels"
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        (folder / "in.ppm").write_bytes(f"P6 {side} {side} 255\n".encode() + random.integers(1, 256, 3 * side * side, numpy.uint8).tobytes())

        def export(name: str, *sidecar: str) -> bytes:
            command = ["darktable-cli", "in.ppm", *sidecar, f"{name}.pfm", "--core", "--configdir", ".", "--cachedir", ".", "--conf", "opencl=true"]
            subprocess.run(command, cwd=folder, capture_output=True, check=True)
            return (folder / f"{name}.pfm").read_bytes()

        # The first start stores the presets, and marks a CPU as disabled. A time of 1 ms spares it the benchmark.
        export("plain")
        settings = folder / "darktablerc"
        settings.write_text(re.sub(r"(?m)^(cldevice_v4_\w+=(?:\d+ ){7})1 \S+", r"\g<1>0 0.001", settings.read_text("utf-8")), "utf-8")
        query = "select operation, op_version, op_params, min(rowid) from presets where operation != 'rawprepare' group by operation"
        for module, version, values, _ in sqlite3.connect(folder / "data.db").execute(query).fetchall():
            (folder / "history.xmp").write_text(sidecar_for(module, version, values), "utf-8")
            pixels = numpy.frombuffer(export(module, "history.xmp")[-12 * side * side :], numpy.float32)
            # This module adds floats atomically, so their last bits differ from one export to the next.
            show(module, pixels.mean(dtype=numpy.float64).round(4) if module == "monochrome" else pixels)


if __name__ == "__main__":
    workloads: dict[str, Callable[..., None]] = {
        "clblast": run_clblast,
        "darktable": run_darktable,
        "ffmpeg": run_ffmpeg,
        "opencv": run_opencv,
        "pyopencl": run_pyopencl,
    }
    workloads[sys.argv[1]](int(sys.argv[2]), *sys.argv[3:])
