"""Tune the meaning model's adapter on the labelled answers.

    python tuning/tune.py dictionaries/adapter.safetensors tuning/data/*.jsonl
"""

import argparse
import random
import time
from pathlib import Path

import torch
from encoder import Encoder
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.nn import functional

from examples import Layout, Question, Sequence, as_labelled, batches, examples, read_questions, tensors

BATCH_TOKENS = 900
# A step adds up batches of different lengths, since length goes with the kind of question.
BATCHES_A_STEP = 2
WARM_UP_STEPS = 30


def loss(model: Encoder, batch: list[Sequence]) -> Tensor:
    """Cross-entropy summed over the batch's points and whole marks."""
    log_chances = functional.log_softmax(model(*tensors(batch)), -1)
    targets = torch.tensor([t for s in batch for t in [(0.0, 0.0, 0.0), *s.example.targets]])
    total, row = -(targets * log_chances).sum(), 0
    for sequence in batch:
        if (share := sequence.example.share) is not None:
            total -= share * log_chances[row, 0] + (1 - share) * log_chances[row, 1:].logsumexp(0)
        row += len(sequence.spans)
    return total


@torch.no_grad()
def held_out_loss(model: Encoder, layout: Layout, questions: list[Question]) -> float:
    sequences = [layout.sequence(as_labelled(q, a)) for q in questions for a in q.answers]
    return sum(float(loss(model, batch)) for batch in batches(sequences, 2 * BATCH_TOKENS)) / sum(len(s.spans) for s in sequences)


@torch.no_grad()
def weaken(model: Encoder, strength: float) -> None:
    """Draw the adapter back towards the published model, which reads real students' answers better than it does alone."""
    for name, weights in model.tuned.items():
        if name.endswith(".lora_b"):
            weights *= strength


def save(model: Encoder, path: Path) -> None:
    save_file({name: weights.detach().half() for name, weights in model.tuned.items()}, path)


def tune(model: Encoder, work: list[list[Sequence]], peak: float, floor: float, out: Path) -> None:
    """AdamW, warming up to the peak rate and falling in a line to floor times that."""
    steps = len(work) // BATCHES_A_STEP
    optimiser = torch.optim.AdamW(model.tuned.values(), peak, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    start, recent = time.monotonic(), 0.0
    for step in range(steps):
        optimiser.param_groups[0]["lr"] = peak * min((step + 1) / WARM_UP_STEPS, floor + (1 - floor) * (1 - step / steps))
        for batch in work[step * BATCHES_A_STEP : (step + 1) * BATCHES_A_STEP]:
            total = loss(model, batch)
            torch.autograd.backward(total)
            recent += total.item() / sum(len(s.spans) for s in batch) / BATCHES_A_STEP
        torch.nn.utils.clip_grad_norm_(model.tuned.values(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        if step % 50 == 49:
            print(f"step {step + 1} of {steps}: loss {recent / 50:.3f}, {time.monotonic() - start:.0f} s", flush=True)
            recent = 0.0
            save(model, out)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    options.add_argument("out", type=Path)
    options.add_argument("data", type=Path, nargs="+")
    options.add_argument("--start", type=Path, help="an adapter to go on from")
    options.add_argument("--epochs", type=int, default=2)
    options.add_argument("--rank", type=int, default=24)
    options.add_argument("--layers", type=int, default=10, help="how many of the top layers are adapted")
    options.add_argument("--rate", type=float, default=7e-4)
    options.add_argument("--floor", type=float, default=0.0, help="the last rate, as a share of the first")
    options.add_argument("--strength", type=float, default=0.8, help="the share of the adapter that is kept; 1 to go on from it later")
    options.add_argument("--seed", type=int, default=1)
    arguments = options.parse_args()

    torch.manual_seed(arguments.seed)
    rng, layout, model = random.Random(arguments.seed), Layout(), Encoder(arguments.rank, arguments.layers)
    if arguments.start:
        for name, weights in load_file(arguments.start).items():
            model.tuned[name].data.copy_(weights)
    questions = read_questions(arguments.data)
    work: list[list[Sequence]] = []
    for _ in range(arguments.epochs):
        sequences = [layout.sequence(e) for e in examples([q for q in questions if not q.held_out], rng)]
        rng.shuffle(sequences)
        epoch = batches(sequences, BATCH_TOKENS)
        work += rng.sample(epoch, len(epoch))
    tune(model, work, arguments.rate, arguments.floor, arguments.out)
    weaken(model, arguments.strength)
    save(model, arguments.out)
    print(f"held-out loss {held_out_loss(model, layout, [q for q in questions if q.held_out]):.4f}")


if __name__ == "__main__":
    main()
