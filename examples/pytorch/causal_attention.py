"""Calls an answer to causal_attention from PyTorch, checks it, and times it against PyTorch's own.

python3 examples/pytorch/causal_attention.py [FILE] [--heads N] [--tokens N]
"""

import argparse
import ctypes
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.nn.functional import scaled_dot_product_attention

HERE = Path(__file__).resolve().parent
SOLUTION = HERE.parents[1] / "solutions/19-language-models/causal_attention.cu"

# From the contract in task.hpp.
HEAD_SIZE = 128
MOST_HEADS = 256
MOST_TOKENS = 8192
ALIGNMENT = 256

ROUNDS = 21
CALLS_PER_ROUND = 3

Attention = Callable[[torch.Tensor, torch.Tensor, torch.Tensor], torch.Tensor]


def load(file: Path) -> ctypes.CDLL:
    """Loads a shared library, which it first builds if the file is a .cu."""
    if file.suffix != ".cu":
        return ctypes.CDLL(str(file.resolve()))
    with tempfile.TemporaryDirectory() as folder:
        library = Path(folder) / "answer.so"
        flags = ["-arch=native", "-shared", "-Xcompiler=-fPIC", f"--pre-include={HERE}/exports.hpp"]
        subprocess.run(["nvcc", *flags, str(file), "-o", str(library)], check=True)
        return ctypes.CDLL(str(library))


def check_contract(q: torch.Tensor, k: torch.Tensor, v: torch.Tensor) -> None:
    """The kernel sees only addresses, so whatever it assumes must be checked here."""
    if q.dim() != 4 or q.shape[3] != HEAD_SIZE:
        raise ValueError(f"q must be batch x heads x tokens x {HEAD_SIZE}, not {tuple(q.shape)}")
    if not (1 <= q.shape[0] * q.shape[1] <= MOST_HEADS and 1 <= q.shape[2] <= MOST_TOKENS):
        raise ValueError(f"the limits are 1 to {MOST_HEADS} heads, and 1 to {MOST_TOKENS} tokens")
    for tensor in (q, k, v):
        if (tensor.shape, tensor.dtype, tensor.device) != (q.shape, torch.float16, q.device):
            raise ValueError("q, k and v must be halves of one shape, on one GPU")


def packed(tensor: torch.Tensor) -> torch.Tensor:
    """A view may have gaps, another order, or an odd start. Those are copied."""
    if tensor.is_contiguous() and tensor.data_ptr() % ALIGNMENT == 0:
        return tensor
    return tensor.clone(memory_format=torch.contiguous_format)


def register(library: ctypes.CDLL) -> Attention:
    """Makes the library's function the operator torch.ops.workbook.causal_attention."""
    function = library.causal_attention
    function.argtypes = [ctypes.c_void_p] * 4 + [ctypes.c_int] * 2
    function.restype = None

    def new_output(q: torch.Tensor, k: torch.Tensor, v: torch.Tensor) -> torch.Tensor:
        check_contract(q, k, v)
        return q.new_empty(q.shape)

    def attend(q: torch.Tensor, k: torch.Tensor, v: torch.Tensor) -> torch.Tensor:
        out = new_output(q, k, v)
        tensors = [packed(q), packed(k), packed(v), out]
        batch, heads, tokens, _ = q.shape
        with torch.cuda.device(q.device):
            # The answer launches on the default stream, and the caller may be on another.
            callers, default = torch.cuda.current_stream(), torch.cuda.default_stream()
            if callers != default:
                default.wait_stream(callers)
            function(*(tensor.data_ptr() for tensor in tensors), batch * heads, tokens)
            if callers != default:
                callers.wait_stream(default)
        return out

    operator = torch.library.custom_op(
        "workbook::causal_attention", attend, mutates_args=(), device_types="cuda"
    )
    operator.register_fake(new_output)
    attention: Attention = operator
    return attention


def pytorchs(q: torch.Tensor, k: torch.Tensor, v: torch.Tensor) -> torch.Tensor:
    return scaled_dot_product_attention(q, k, v, is_causal=True)


def with_backend(backend: SDPBackend) -> Attention:
    def attend(q: torch.Tensor, k: torch.Tensor, v: torch.Tensor) -> torch.Tensor:
        with sdpa_kernel(backend):
            return pytorchs(q, k, v)

    return attend


def check_values(ours: Attention, inputs: list[torch.Tensor]) -> None:
    """Compares with attention in floats: on the inputs, and on views of them on another stream."""
    views = [tensor[:, :, ::3] for tensor in inputs]
    for tensors, stream in ((inputs, torch.cuda.default_stream()), (views, torch.cuda.Stream())):
        torch.cuda.synchronize()
        with torch.cuda.stream(stream):
            wanted = pytorchs(*(tensor.float() for tensor in tensors))
            # Weights and results are rounded to halves, and values reach about 5.
            torch.testing.assert_close(ours(*tensors).float(), wanted, rtol=0, atol=5e-3)


def median_milliseconds(
    contenders: dict[str, Attention], inputs: list[torch.Tensor]
) -> dict[str, float]:
    """The contenders take turns, so a drift of the GPU's clock meets them all."""
    times: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(ROUNDS):
        for name, attend in contenders.items():
            start, stop = (torch.cuda.Event(enable_timing=True) for _ in range(2))
            attend(*inputs)  # Keeps the GPU busy while Python queues the timed calls.
            start.record()
            for _ in range(CALLS_PER_ROUND):
                attend(*inputs)
            stop.record()
            stop.synchronize()
            times[name].append(start.elapsed_time(stop) / CALLS_PER_ROUND)
    return {name: statistics.median(each) for name, each in times.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", nargs="?", type=Path, default=SOLUTION, help="a .cu or a .so")
    parser.add_argument("--heads", type=int, default=32)
    parser.add_argument("--tokens", type=int, default=4096)
    options = parser.parse_args()
    if not torch.cuda.is_available():
        sys.exit("This program needs a GPU, and a PyTorch that was built for CUDA.")

    ours = register(load(options.file))
    shape = (1, options.heads, options.tokens, HEAD_SIZE)
    inputs = [torch.randn(shape, dtype=torch.float16, device="cuda") for _ in range(3)]
    check_values(ours, inputs)

    chosen = SDPBackend(torch._fused_sdp_choice(*inputs, is_causal=True))
    default = f"default: {chosen.name}"
    contenders = {
        options.file.name: ours,
        default: pytorchs,
        "FLASH_ATTENTION": with_backend(SDPBackend.FLASH_ATTENTION),
        "CUDNN_ATTENTION": with_backend(SDPBackend.CUDNN_ATTENTION),
    }
    times = median_milliseconds(contenders, inputs)
    flops = 4 * HEAD_SIZE * options.heads * options.tokens * (options.tokens + 1) / 2
    print(f"{torch.cuda.get_device_name()}, PyTorch {torch.__version__}")
    print(f"{options.heads} heads of {options.tokens} tokens. The values are right.")
    print(f"{'':<26}{'ms':>8}{'TFLOP/s':>9}{'of default':>12}")
    for name, time in times.items():
        print(f"{name:<26}{time:>8.3f}{flops / time / 1e9:>9.0f}{times[default] / time:>12.2f}")


if __name__ == "__main__":
    main()
