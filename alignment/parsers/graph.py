"""The layers of a spaCy model, written as an ONNX graph.

Every layer treats each row alone, so no word's result depends on the rest of its batch.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from alignment.parsers.network import Floats

_LARGEST = 127  # Of a signed byte.
# Seven bits. With eight, x86 sums overflow unless the runtime multiplies at half the speed.
_LARGEST_WEIGHT = 63
_ZERO = np.uint8(128)  # Processors multiply unsigned bytes by signed ones.
_TINY = np.float32(1e-8)  # thinc's epsilon. It also keeps a scale from being zero.


class Graph:
    """A graph under construction. Each method adds a layer and returns the name of its result."""

    def __init__(self) -> None:
        self._inputs: list[Any] = []
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def input(self, dtype: type, width: int | None) -> str:
        name = f"input{len(self._inputs)}"
        kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self._inputs.append(helper.make_tensor_value_info(name, kind, [None, width]))
        return name

    def node(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """Apply an ONNX operator to named results and to arrays."""
        names = [item if isinstance(item, str) else self._constant(item) for item in inputs]
        result = f"node{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [result], **attributes))
        return result

    def multiply(self, rows: str, weights: Floats) -> str:
        """Weights: (outputs, inputs)."""
        return self.node("MatMul", rows, weights.T)

    def multiply_bytes(self, rows: str, weights: Floats) -> str:
        """Multiply in 8 bits, with one scale for each row and one for each output.

        onnxruntime's own quantisation shares a scale among all the rows of a batch.
        """
        peaks = self.node("ReduceMax", self.node("Abs", rows), axes=[1])
        steps = self.node("Max", self.node("Div", peaks, np.float32(_LARGEST)), _TINY)
        product = self.multiply_bounded(self.node("Div", rows, steps), weights, _LARGEST)
        return self.node("Mul", product, steps)

    def multiply_bounded(self, rows: str, weights: Floats, bound: float) -> str:
        """Multiply in 8 bits, with the rows' values clipped to plus or minus `bound`."""
        step = np.float32(bound / _LARGEST)
        levels = self.node("QuantizeLinear", rows, step, _ZERO)
        scales = np.maximum(np.abs(weights).max(axis=1) / _LARGEST_WEIGHT, _TINY)
        rounded = np.rint(weights.T / scales).astype(np.int8)
        return self.node(
            "MatMulIntegerToFloat", levels, rounded, step, scales, _ZERO, domain="com.microsoft"
        )

    def maxout(self, rows: str, pieces: int, width: int) -> str:
        """(rows, pieces * width) to (rows, width)."""
        stacked = self.node("Reshape", rows, np.array([-1, pieces, width]))
        parts = [self.node("Gather", stacked, np.int64(piece), axis=1) for piece in range(pieces)]
        return self.node("Max", *parts)

    def normalise(self, rows: str, gain: Floats, bias: Floats) -> str:
        return self.node("LayerNormalization", rows, gain, bias, epsilon=float(_TINY))

    def to_bytes(self, outputs: Sequence[str]) -> bytes:
        results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self._nodes, "layers", self._inputs, results, self._constants)
        operators = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=operators, ir_version=8).SerializeToString()

    def _constant(self, array: Any) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(array), name))
        return name
