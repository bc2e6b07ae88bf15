import random
from fractions import Fraction
from itertools import product

from lemmacheck import Control, Figure, Measurement, Panel, Paper, Series, Table, part

paper = Paper("first", "Notes on dice")
lemma = paper.lemma(1, "Markov's inequality", says="P(X >= 2) <= E[X]/2 for X >= 0.")

lemma.step("pointwise", "Piecewise((1, x >= 2), (0, True)) <= x/2", given=["x >= 0"])


def moments(faces):
    tail = Fraction(sum(face >= 2 for face in faces), len(faces))
    return {"tail": tail, "mean": Fraction(sum(faces), len(faces)), "least": min(faces)}


lemma.instances(
    "three-faces",
    "tail <= mean/2",
    given={"not negative": "least >= 0"},
    scope=part("dice with three faces"),
    over=list(product(range(-2, 4), repeat=3)),
    about="every die with three faces from -2 to 3",
    measure=moments,
    control=Control("Negative faces are allowed.", without="not negative"),
)


def rolls(faces):
    def measure(run):
        throws = random.Random(run.seed).choices(faces, k=1000)
        counts = [throws.count(face) for face in faces]
        figure = Figure(
            "faces", "Throws of each face.", [Panel("face", "throws", [Series("", faces, counts)])]
        )
        table = Table("Throws", ["face", "throws"], list(zip(faces, counts, strict=True)))
        share = sum(face >= 2 for face in throws) / 1000
        return Measurement({"share": share}, size="1000 throws", figures=[figure], tables=[table])

    return measure


lemma.experiment(
    "throws",
    "share <= 1/2",
    scope=part("a die of mean 1"),
    measure=rolls([0, 1, 2]),
    control=Control("A die of mean 2.", measure=rolls([1, 2, 3])),
    false_alarm="below 1e-24, by Hoeffding's inequality",
)

paper.theorem(2, uses=["lemma-1"]).claim("square", "x^2 >= 0")
