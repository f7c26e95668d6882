"""Labelled answers, and the sequences of tokens that the model is shown."""

import json
import random
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import torch
from encoder import MAX_TOKENS, published
from tokenizers import Tokenizer
from torch import Tensor

CLS, SEP = 1, 2
# The grader lays a sequence out in the same way: see grader/entail.
PROMPT_CHARACTERS = 48
# One question in this many is kept from the adapter, to fit and test the grader's own model.
HELD_OUT = 12

Chances = tuple[float, float, float]
LABELS: dict[str, Chances] = {"2": (1, 0, 0), "1": (0.5, 0.5, 0), "0": (0, 1, 0), "x": (0, 0, 1)}


@dataclass
class Answer:
    text: str
    labels: str
    # The mark for the whole answer, out of 10. The pilot set has none.
    mark: int | None = None


@dataclass
class Question:
    subject: str
    text: str
    points: list[str]
    answers: list[Answer]

    @property
    def held_out(self) -> bool:
        return zlib.crc32(self.text.encode()) % HELD_OUT == 0


@dataclass
class Example:
    prompt: str
    answer: str
    points: list[str]
    targets: list[Chances]
    share: float | None


@dataclass
class Sequence:
    example: Example
    tokens: list[int]
    # The first span is [CLS], which stands for the whole answer; then comes one for each point.
    spans: list[tuple[int, int]]


def read_questions(paths: list[Path]) -> list[Question]:
    rows = [json.loads(line) for path in paths for line in path.read_text("utf-8").splitlines()]
    return [Question(row["subject"], row["question"], row["points"], [Answer(*a) for a in row["answers"]]) for row in rows]


def as_labelled(question: Question, answer: Answer) -> Example:
    share = None if answer.mark is None else answer.mark / 10
    return Example(question.text, answer.text, list(question.points), [LABELS[label] for label in answer.labels], share)


def varied(question: Question, answer: Answer, rng: random.Random) -> Example:
    """Cut the reference as a real scheme might be cut, or put good answers in its place, as marks do."""
    example, draw = as_labelled(question, answer), rng.random()
    best = [a.text for a in question.answers if a is not answer and (a.mark or 0) >= 9 and len(a.text) <= 60]
    if draw < 0.08 and best and example.share is not None:
        example.points = rng.sample(best, min(len(best), rng.randint(1, 3)))
        wrong = (1 - example.share) * answer.labels.count("x") / len(answer.labels)
        example.targets = [(example.share, 1 - example.share - wrong, wrong)] * len(example.points)
        example.prompt = rng.choice(["", question.text])
    elif draw < 0.2 and len(example.points) > 1:
        at = rng.randrange(len(example.points) - 1)
        a, b = example.targets[at : at + 2]
        example.points[at : at + 2] = ["，".join(example.points[at : at + 2])]
        example.targets[at : at + 2] = [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2, (a[2] + b[2]) / 2)]
    elif draw < 0.24:
        example.prompt = ""
    return example


def is_weak(answer: Answer) -> bool:
    return set(answer.labels) <= {"0", "x"} and (answer.mark or 0) <= 3


def with_distractor(example: Example, answer: Answer, question: Question, other: Question, rng: random.Random) -> Example:
    """Add a point that the answer does not make: another question's, or what a weak answer says.

    Without these the model learns to credit any answer that sounds right, whatever the point.
    """
    weak = [a for a in question.answers if is_weak(a) and 4 <= len(a.text) <= 40]
    point, target = rng.choice(other.points), LABELS["0"]
    if weak and not is_weak(answer) and "x" not in answer.labels and rng.random() < 0.6:
        wrong = rng.choice(weak)
        point, target = wrong.text, (0, 0.5, 0.5) if "x" in wrong.labels and "2" in answer.labels else target
    at = rng.randint(0, len(example.points))
    example.points.insert(at, point)
    example.targets.insert(at, target)
    return example


def run_together(answers: list[Answer]) -> Answer:
    """Join answers that do not conflict into a long one, so that length says nothing."""
    labels = "".join(max(column, key="0x12".index) for column in zip(*(a.labels for a in answers), strict=True))
    marks = [a.mark for a in answers if a.mark is not None]
    return Answer("，".join(a.text.rstrip("。") for a in answers), labels, max(marks, default=None))


def roughened(answer: Answer, question: Question, other: Question, rng: random.Random) -> str:
    """Add what real answers have and written ones lack: stray words, and sentences that earn nothing."""
    draw, text = rng.random(), answer.text
    idle = [a for a in question.answers if set(a.labels) == {"0"} and a is not answer and len(a.text) > 6]
    if draw < 0.12 and idle and not is_weak(answer):
        return run_together(rng.sample([answer, rng.choice(idle)], 2)).text
    for _ in range(len(text) // 12 if draw > 0.8 else 0):
        stray, at = rng.choice(other.answers).text, rng.randrange(len(text))
        start = rng.randrange(len(stray) or 1)
        text = text[:at] + stray[start : start + 2] + text[at:]
    return text


def strewn(question: Question, other: Question, rng: random.Random) -> str:
    """Put the pieces of a reference, one by one, into sentences on something else."""
    pieces = [point[at : at + 2] for point in question.points for at in range(0, len(point) - 1, 2)]
    sentences = []
    for piece in rng.sample(pieces, min(len(pieces), 9)):
        text = rng.choice(other.answers).text[:7]
        at = rng.randint(0, len(text))
        sentences.append(text[:at] + piece + text[at:])
    return "。".join(sentences) or "不会"


def made_up(question: Question, other: Question, rng: random.Random) -> Iterator[Answer]:
    """Yield answers that no one wrote as such, and whose labels follow from those that were."""
    nothing = "0" * len(question.points)
    vague = [a for a in question.answers if set(a.labels) <= {"0", "1"} and (a.mark or 0) <= 5 and len(a.text) > 6]
    weak = [a for a in question.answers if is_weak(a) and len(a.text) > 6]
    if len(pool := rng.choice([vague, weak])) > 1:
        yield run_together(rng.sample(pool, min(len(pool), 3)))
    if rng.random() < 0.6 and sum(map(len, question.points)) <= 40:
        yield Answer(strewn(question, other, rng), nothing, 0)
    draw = rng.random()
    if draw < 0.2:
        yield Answer("；".join(other.points), nothing, 0)
    elif draw < 0.5:
        yield Answer(max(rng.sample(other.answers, 3), key=lambda a: len(a.text)).text, nothing, 0)
    elif draw < 0.7:
        labels = rng.choice(["2" * len(question.points), "".join(rng.choice("220") for _ in question.points)])
        text = "；".join(point for point, label in zip(question.points, labels, strict=True) if label == "2")
        yield Answer(text or "不会", labels, None if "0" in labels else 10)


def examples(questions: list[Question], rng: random.Random) -> Iterator[Example]:
    """Yield every labelled answer, and some that are made up."""
    for n, question in enumerate(questions):
        # Questions that stand close together are of one kind, and those of one subject share their words.
        before = [questions[n - back] for back in range(1, min(40, len(questions)))]
        other = rng.choice([q for q in before if q.subject == question.subject][:3] or before[:6])
        for answer in question.answers:
            example = varied(question, answer, rng)
            example.answer = roughened(answer, question, other, rng)
            yield with_distractor(example, answer, question, other, rng) if rng.random() < 0.3 else example
        yield from (as_labelled(question, answer) for answer in made_up(question, other, rng))


class Layout:
    """[CLS] 问：prompt 答：answer [SEP] point [SEP] point [SEP] …, so that one pass judges every point."""

    def __init__(self) -> None:
        self.tokenizer = Tokenizer.from_file(published("tokenizer.json"))
        self.tokenizer.no_truncation()
        self.tokenizer.no_padding()

    def encode(self, text: str) -> list[int]:
        return list(self.tokenizer.encode(" ".join(text.split()), add_special_tokens=False).ids)

    def sequence(self, example: Example) -> Sequence:
        lead = self.encode(f"问：{example.prompt[-PROMPT_CHARACTERS:]} 答：")
        points = [[*self.encode(point), SEP] for point in example.points]
        room = MAX_TOKENS - 2 - len(lead) - sum(map(len, points))
        tokens, spans = [CLS, *lead, *self.encode(example.answer)[:room], SEP], [(0, 1)]
        for point in points:
            spans.append((len(tokens), len(tokens) + len(point)))
            tokens += point
        return Sequence(example, tokens, spans)


def batches(sequences: list[Sequence], tokens: int) -> list[list[Sequence]]:
    """Group sequences of like length, about so many tokens to a batch."""
    grouped: list[list[Sequence]] = [[]]
    for sequence in sorted(sequences, key=lambda s: len(s.tokens)):
        if grouped[-1] and (len(grouped[-1]) + 1) * len(sequence.tokens) > tokens:
            grouped.append([])
        grouped[-1].append(sequence)
    return grouped


def tensors(batch: list[Sequence]) -> tuple[Tensor, Tensor]:
    """Return the encoder's two arguments. Lengths are rounded up so that few shapes need kernels."""
    n = min(MAX_TOKENS, -(-max(len(s.tokens) for s in batch) // 4) * 4)
    spans = [(row * n + start, row * n + end) for row, s in enumerate(batch) for start, end in s.spans]
    means = torch.zeros(len(spans), len(batch) * n)
    for i, (start, end) in enumerate(spans):
        means[i, start:end] = 1 / (end - start)
    return torch.tensor([s.tokens + [0] * (n - len(s.tokens)) for s in batch]), means
