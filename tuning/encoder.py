"""The entailment model with a low-rank adapter, written out so that tuning is quick on a CPU.

The library's own forward pass projects all 512 relative positions for every batch and gathers them by
index. This one projects only the distances that a batch has, and shifts rows in place of gathering.
"""

import math

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

MODEL = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"
REVISION = "8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c"
LAYERS, HEADS, WIDTH, MAX_TOKENS = 12, 12, 768, 512
BUCKETS = 256
EPSILON = 1e-7
PROJECTIONS = ("attention.self.query_proj", "attention.self.key_proj", "attention.self.value_proj")
ADAPTED = (*PROJECTIONS, "attention.output.dense", "intermediate.dense", "output.dense")


def published(name: str) -> str:
    """Return the path of one of the model's files."""
    return hf_hub_download(MODEL, name, revision=REVISION)


def position_rows() -> Tensor:
    """Return the embedding row of each distance from MAX_TOKENS down to -MAX_TOKENS."""
    distance = torch.arange(MAX_TOKENS, -MAX_TOKENS - 1, -1)
    near = BUCKETS // 2
    far = torch.log(distance.abs().clamp(min=1) / near) / math.log((MAX_TOKENS - 1) / near)
    bucket = torch.where(distance.abs() <= near, distance, (torch.ceil(far * (near - 1)) + near) * distance.sign())
    return (bucket.long() + BUCKETS).clamp(0, 2 * BUCKETS - 1)


def skew(by_distance: Tensor) -> Tensor:
    """Turn [..., n, 2n] scores, where column c is the offset c - (n - 1), into [..., n, n] by position."""
    n = by_distance.shape[-2]
    flat = by_distance.flatten(-2)[..., n - 1 : n - 1 + n * (2 * n - 1)]
    return flat.unflatten(-1, (n, 2 * n - 1))[..., :n]


class Encoder(nn.Module):
    """Gives three logits for each span of tokens that is read."""

    def __init__(self, rank: int, adapted_layers: int) -> None:
        super().__init__()
        self.frozen = {name: w.bfloat16() for name, w in load_file(published("model.safetensors")).items()}
        names = [f"deberta.encoder.layer.{n}.{m}" for n in range(LAYERS - adapted_layers, LAYERS) for m in ADAPTED]
        self.tuned: dict[str, nn.Parameter] = {}
        for name in [*names, "pooler.dense"]:
            rows, columns = self.frozen[name + ".weight"].shape
            self.tuned[name + ".lora_a"] = nn.Parameter(torch.randn(rank, columns) / math.sqrt(columns))
            self.tuned[name + ".lora_b"] = nn.Parameter(torch.zeros(rows, rank))
        for name in ("classifier.weight", "classifier.bias"):
            self.tuned[name] = nn.Parameter(self.frozen[name].float())
        self.positions = self.norm("deberta.encoder", self.frozen["deberta.encoder.rel_embeddings.weight"])[position_rows()]

    def linear(self, name: str, x: Tensor) -> Tensor:
        y = functional.linear(x, self.frozen[name + ".weight"], self.frozen[name + ".bias"])
        if name + ".lora_a" not in self.tuned:
            return y
        return y.addmm_(functional.linear(x, self.tuned[name + ".lora_a"].bfloat16()), self.tuned[name + ".lora_b"].bfloat16().T)

    def norm(self, name: str, x: Tensor) -> Tensor:
        return functional.layer_norm(x, (WIDTH,), self.frozen[name + ".LayerNorm.weight"], self.frozen[name + ".LayerNorm.bias"], EPSILON)

    @staticmethod
    def heads(x: Tensor) -> Tensor:
        """Turn [tokens, width] into [heads, tokens, width of a head]."""
        return x.unflatten(-1, (HEADS, -1)).transpose(0, 1).contiguous()

    def attend(self, layer: int, x: Tensor, padding: Tensor) -> Tensor:
        batch, _, n = padding.shape
        names = [f"deberta.encoder.layer.{layer}.{m}" for m in PROJECTIONS]
        query, key, value = (self.heads(self.linear(name, x)) for name in names)
        position_query = self.linear(names[0], self.positions[MAX_TOKENS - n : MAX_TOKENS + n].flip(0))
        position_key = self.linear(names[1], self.positions[MAX_TOKENS - n + 1 : MAX_TOKENS + n + 1])
        to_position, from_position = query @ self.heads(position_key).mT, key @ self.heads(position_query).mT
        query, key, value, to_position, from_position = (t.unflatten(1, (batch, n)) for t in (query, key, value, to_position, from_position))
        scores = query @ key.mT + skew(to_position) + skew(from_position).mT
        weights = torch.add(padding, scores, alpha=1 / math.sqrt(3 * WIDTH / HEADS)).softmax(-1)
        return (weights @ value).permute(1, 2, 0, 3).reshape(batch * n, WIDTH)

    def forward(self, tokens: Tensor, spans: Tensor) -> Tensor:
        """Tokens are [batch, n], padded with 0. Each row of spans averages some of the batch * n tokens."""
        padding = torch.where(tokens == 0, -1e4, 0.0).bfloat16()[:, None, :]
        x = self.norm("deberta.embeddings", self.frozen["deberta.embeddings.word_embeddings.weight"][tokens.flatten()])
        for layer in range(LAYERS):
            name = f"deberta.encoder.layer.{layer}."
            x = self.norm(name + "attention.output", x + self.linear(name + "attention.output.dense", self.attend(layer, x, padding)))
            hidden = functional.gelu(self.linear(name + "intermediate.dense", x))
            x = self.norm(name + "output", x + self.linear(name + "output.dense", hidden))
        pooled = functional.gelu(self.linear("pooler.dense", (spans @ x.float()).bfloat16()))
        return functional.linear(pooled.float(), self.tuned["classifier.weight"], self.tuned["classifier.bias"])
