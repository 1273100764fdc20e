"""Make a network quicker on the processor, where torch has the means."""

import torch


class HalfLinear(torch.nn.Module):  # type: ignore[misc]
    """A linear layer that stores its weights in 16 bits, and still computes in 32.

    A pass over a few tokens mostly waits for the weights, so this about halves its time. The two
    operators are private to torch, and only its builds for x86 processors can run them.
    """

    def __init__(self, layer: torch.nn.Linear) -> None:
        super().__init__()
        bias = None if layer.bias is None else layer.bias.float()
        self._packed = torch.ops.quantized.linear_prepack_fp16(layer.weight.float(), bias)

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        outputs: torch.Tensor = torch.ops.quantized.linear_dynamic_fp16(inputs, self._packed)
        return outputs


def has_half_linear() -> bool:
    """Whether this torch runs a `HalfLinear`, and gets the right result."""
    layer, inputs = torch.nn.Linear(8, 8).requires_grad_(False), torch.eye(8)
    try:
        return bool(torch.allclose(HalfLinear(layer)(inputs), layer(inputs), atol=0.01))
    except Exception:  # a private interface can break in any way
        return False


def halve_linear_layers(network: torch.nn.Module) -> None:
    """Leaves the network as it is where torch cannot run the result."""
    if not has_half_linear():
        return
    for parent in list(network.modules()):
        for name, layer in list(parent.named_children()):
            if type(layer) is torch.nn.Linear:
                setattr(parent, name, HalfLinear(layer))
