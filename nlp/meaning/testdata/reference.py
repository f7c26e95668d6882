"""Writes what transformers and tokenizers give, for the Go tests to match.

Usage: python reference.py GRADING, where GRADING holds the outside answer sets. Needs torch and transformers.
"""

import csv
import hashlib
import json
import random
import sys
import zlib
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer
from transformers import (
    AutoConfig,
    AutoModelForSequenceClassification,
    DebertaV2ForSequenceClassification,
)
from transformers.models.deberta_v2.modeling_deberta_v2 import make_log_bucket_position

MODEL = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"
REVISION = "8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c"
ALIGNMENT_LAYER = 2
RANK = 5
LOW_RANK = [
    "deberta.encoder.layer.0.attention.self.query_proj",
    "deberta.encoder.layer.0.attention.self.key_proj",
    "deberta.encoder.layer.1.attention.self.value_proj",
    "deberta.encoder.layer.1.attention.output.dense",
    "deberta.encoder.layer.1.intermediate.dense",
    "deberta.encoder.layer.2.output.dense",
    "pooler.dense",
]
SPANS = {
    1: [(0, 1)],
    7: [(0, 1), (2, 7)],
    49: [(40, 49), (3, 4), (15, 45)],
    512: [(500, 512)],
}
TEXTS = [
    "",
    "  变压器（主变）：１１０ｋＶ，\r\n\t  额定容量…  ",
    "x²+½≥①㎞ ﬁne",
    "cafe\u0301 ｶﾞ a\u200bb\u0007c\ufeff d\u00a0\u3000e\u200b",
    "𪚥𪚥好👨\u200d👩\u200d👧 ▁ ▁▁x <0x41>",
    "электроэнергетика internationalization",
]
PAIRS = [
    ("冰受热以后化成了水。", "冰融化了。"),
    ("冰受热以后化成了水。", "冰没有融化。"),
    ("冰受热以后化成了水。", "这块冰是昨天从商店买来的。"),
    ("The lamp went out when the fuse blew.", "灯灭了。"),
    ("导线越长，电阻越大。" * 80, "长导线的电阻更大。"),
]


def noise(name: str, shape: tuple[int, ...], seed: int) -> torch.Tensor:
    """The values of meaningtest.Tensors.File."""
    state, values = zlib.crc32(name.encode()) + seed, []
    for _ in range(torch.Size(shape).numel()):
        state = (state * 1664525 + 1013904223) % 2**32
        values.append((((state >> 24) ^ 128) - 128) / 1024)
    return torch.tensor(values).view(shape) + name.endswith("LayerNorm.weight")


def tiny(adapted: bool) -> Any:
    config = AutoConfig.from_pretrained(MODEL, revision=REVISION)
    config.update({"vocab_size": 64, "num_hidden_layers": 3, "num_attention_heads": 3})
    config.update({"hidden_size": 192, "pooler_hidden_size": 192})
    config.intermediate_size = 384
    model = DebertaV2ForSequenceClassification(config).float().eval()
    for name, weight in model.named_parameters():
        replaced = adapted and name.startswith("classifier")
        weight.copy_(noise(name, weight.shape, int(replaced)))
        if adapted and (stem := name.removesuffix(".weight")) in LOW_RANK:
            a = noise(stem + ".lora_a", (RANK, weight.shape[1]), 1)
            weight += noise(stem + ".lora_b", (weight.shape[0], RANK), 1) @ a
    return model


def rounded(values: torch.Tensor) -> list[float]:
    return [round(value, 3) for value in values.tolist()]


def chances(logits: torch.Tensor) -> dict[str, float]:
    labels = ["Entailment", "Neutral", "Contradiction"]
    return dict(zip(labels, rounded(logits.softmax(-1)[0]), strict=True))


def read(model: Any, length: int) -> dict[str, Any]:
    ids, spans = random.Random(length).choices(range(64), k=length), SPANS[length]
    states = model.deberta(torch.tensor([ids]), output_hidden_states=True).hidden_states
    unit = torch.nn.functional.normalize(states[ALIGNMENT_LAYER][0], dim=-1)
    means = [states[-1][:, a:b].mean(1, keepdim=True) for a, b in spans]
    return {
        "IDs": ids,
        "Read": [{"Start": a, "End": b} for a, b in spans],
        "Chances": [chances(model.classifier(model.pooler(mean))) for mean in means],
        "Alignment": [rounded((unit @ unit[a:b].T).amax(1)) for a, b in spans],
    }


def digest(tokenizer: Tokenizer, answers: Path) -> str:
    """A hash of the tokens of a set's answers, which may not be copied here."""
    with answers.open(encoding="utf-8-sig") as file:
        texts = [row["answer"] for row in csv.DictReader(file)]
    encodings = tokenizer.encode_batch(texts, add_special_tokens=False)
    lines = "".join(f"[{' '.join(map(str, e.ids))}]\n" for e in encodings)
    return hashlib.sha256(lines.encode()).hexdigest()


def published() -> dict[str, Any]:
    path = hf_hub_download(MODEL, "tokenizer.json", revision=REVISION)
    tokenizer = Tokenizer.from_file(path)
    sets = sorted(Path(sys.argv[1]).glob("*/answers.csv"))
    digests = {file.parent.name: digest(tokenizer, file) for file in sets}
    tokens = {t: tokenizer.encode(t, add_special_tokens=False).ids for t in TEXTS}
    tokenizer.enable_truncation(512)
    model = AutoModelForSequenceClassification.from_pretrained(
        MODEL, revision=REVISION, dtype=torch.float32
    )
    pairs = []
    for premise, hypothesis in PAIRS:
        logits = model(torch.tensor([tokenizer.encode(premise, hypothesis).ids])).logits
        pairs.append({"Premise": premise, "Hypothesis": hypothesis, **chances(logits)})
    return {"Digests": digests, "Tokens": tokens, "Pairs": pairs}


def write(name: str, value: Any) -> None:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    Path(__file__).with_name(name).write_text(text + "\n", encoding="utf-8")


torch.set_grad_enabled(False)
models = {"Plain": tiny(adapted=False), "Adapted": tiny(adapted=True)}
readings = {name: [read(model, n) for n in SPANS] for name, model in models.items()}
buckets = make_log_bucket_position(torch.arange(-511, 512), 256, 512).long() + 256
write("tiny.json", {**readings, "Buckets": buckets.tolist()})
write("published.json", published())
