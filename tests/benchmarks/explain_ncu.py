"""Builds a folder of pairs as CUDA, and reads its launches' counters with Nsight Compute."""

import csv
import io
import math
import subprocess
import tempfile
import tomllib
from pathlib import Path
from typing import Any

AS_CUDA = """
#include <cstdlib>
#include <vector>
typedef unsigned int uint;
__device__ uint pick(uint3 sides, int d) { return d == 0 ? sides.x : d == 1 ? sides.y : sides.z; }
template <typename T> T* filled(size_t count, double high) {
    std::vector<T> values(count);
    for (T& value : values) value = T(drand48() * high);
    T* buffer;
    cudaMalloc(&buffer, count * sizeof(T));
    cudaMemcpy(buffer, values.data(), count * sizeof(T), cudaMemcpyHostToDevice);
    return buffer;
}
#define get_local_id(d) pick(threadIdx, d)
#define get_group_id(d) pick(blockIdx, d)
#define get_local_size(d) pick(blockDim, d)
#define get_global_size(d) (pick(gridDim, d) * pick(blockDim, d))
#define get_global_id(d) (get_group_id(d) * get_local_size(d) + get_local_id(d))
#define barrier(fences) __syncthreads()
#define atomic_add atomicAdd
#define atomic_max atomicMax
#define atomic_inc(at) atomicAdd(at, 1u)
"""
QUALIFIERS = {"kernel void": 'extern "C" __global__ void', "global ": "", "local ": "__shared__ "}

# A numerator and a denominator for each figure.
METRICS = {
    "sectors load": ("l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum", "l1tex__t_requests_pipe_lsu_mem_global_op_ld.sum"),
    "sectors store": ("l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum", "l1tex__t_requests_pipe_lsu_mem_global_op_st.sum"),
    "banks load": ("l1tex__data_pipe_lsu_wavefronts_mem_shared_op_ld.sum", "smsp__inst_executed_op_shared_ld_pred_on_any.sum"),
    "banks store": ("l1tex__data_pipe_lsu_wavefronts_mem_shared_op_st.sum", "smsp__inst_executed_op_shared_st_pred_on_any.sum"),
    # Those two also count waits for other traffic. These come from patched code, and count the passes alone.
    "passes load": ("smsp__sass_l1tex_data_pipe_lsu_wavefronts_mem_shared_op_ld.sum", "smsp__sass_inst_executed_op_shared_ld.sum"),
    "passes store": ("smsp__sass_l1tex_data_pipe_lsu_wavefronts_mem_shared_op_st.sum", "smsp__sass_inst_executed_op_shared_st.sum"),
    "active lanes": ("smsp__thread_inst_executed.sum", "smsp__inst_executed.sum"),
}


def main_of(manifest: dict[str, Any]) -> str:
    names: dict[str, Any] = {"sqrt": math.sqrt, "pow2_floor": lambda x: 2 ** int(math.log2(x))}

    def value(expression: str | float) -> int:
        return int(eval(str(expression).replace("^", "**"), {"__builtins__": {}}, names))

    names["n"] = value(manifest["parameters"]["n"]["values"][0])
    names |= {name: value(text) for name, text in manifest.get("values", {}).items()}
    lines = []
    for name, buffer in manifest["buffers"].items():
        fill = buffer.get("fill")
        high = value(fill["high"]) if isinstance(fill, dict) else int(fill == "random")
        lines.append(f"auto {name} = filled<{buffer['type']}>({value(buffer['count'])}, {high});")
    for variant in manifest["variants"]:
        launch = manifest["launches"][variant["use"]]
        arguments = [one if isinstance(one, str) else str(value(*one.values())) for one in launch["args"]]
        local = [value(side) for side in launch["local"]]
        groups = [value(items) // side for items, side in zip(launch["global"], local)]
        shape = ", ".join(f"dim3({', '.join(map(str, sides))})" for sides in (groups, local))
        lines.append(f"{launch['kernel']}<<<{shape}>>>({', '.join(arguments)});")
    return "int main() {\n" + "\n".join(lines) + "\nreturn cudaDeviceSynchronize();\n}\n"


def count_with_ncu(folder: Path) -> dict[str, dict[str, float]]:
    """By variant, and then by the names of METRICS."""
    manifest = tomllib.loads((folder / "scenario.toml").read_text())
    source = "".join(path.read_text() for path in folder.glob("*.cl"))
    for opencl, cuda in QUALIFIERS.items():
        source = source.replace(opencl, cuda)
    with tempfile.TemporaryDirectory() as temporary:
        program = Path(temporary) / "pairs"
        program.with_suffix(".cu").write_text(AS_CUDA + source + main_of(manifest))
        subprocess.run(["nvcc", "-O2", "-arch=native", "-o", program, program.with_suffix(".cu")], check=True)
        wanted = ",".join(metric for pair in METRICS.values() for metric in pair)
        command = ["ncu", "--clock-control", "none", "--csv", "--print-units", "base", "--metrics", wanted, str(program)]
        output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    rows = csv.DictReader(io.StringIO(output[output.index('"ID"') :]))
    counters = {(int(row["ID"]), row["Metric Name"]): float(row["Metric Value"].replace(",", "")) for row in rows}
    return {
        variant["name"]: {
            name: counters[index, above] / counters[index, below] for name, (above, below) in METRICS.items() if counters[index, below]
        }
        for index, variant in enumerate(manifest["variants"])
    }
