"""Checks for lesson 09."""

import numpy as np

from helpers.exercises.checking import Function, exercise, expect_function
from helpers.exercises.reading import read_letters, read_number, unpack
from helpers.exercises.verdicts import Mistake
from helpers.language import say, to_say
from helpers.text import sentences

LEAKY_STEPS = {
    "b": to_say("Step b ranks the pixels with the help of every label, the test rows' too."),
    "d": to_say("The mean in step d is learned from all the images, though it needs no labels."),
    "e": to_say("After step e, an image and its copy can land on opposite sides of a split."),
}
SAFE_STEPS = {
    "a": to_say("Step a treats each image on its own, so nothing passes from one to another."),
    "c": to_say("Step c divides by a fixed number, which is not learned from the data."),
}


@exercise
def check_leaky_steps(steps: object) -> str:
    steps = unpack(steps)
    letters = read_letters(steps)
    if not letters or not letters <= {*LEAKY_STEPS, *SAFE_STEPS}:
        raise Mistake(
            say('Answer with letters from a to e, such as `"ab"`.'), {say("your answer"): steps}
        )
    if safe := sorted(letters & set(SAFE_STEPS)):
        raise Mistake(sentences(*(say(SAFE_STEPS[letter]) for letter in safe)))
    if letters != set(LEAKY_STEPS):
        raise Mistake(
            say(
                "That is {n} of the {total} steps that can leak.",
                n=len(letters),
                total=len(LEAKY_STEPS),
            )
        )
    return sentences(*map(say, LEAKY_STEPS.values()))


@exercise
def check_leaked_share(leaked_share: Function) -> str:
    cases = [
        {"groups": np.array(list("aaabc")), "train": np.array([0, 3]), "test": np.array([1, 2, 4])},
        {"groups": np.array(list("aabbc")), "train": np.array([2, 3, 4]), "test": np.array([0, 1])},
    ]
    rng = np.random.default_rng(0)
    for n in range(8, 18):
        test, train = map(np.sort, np.split(rng.permutation(n), [n // 2 - 1]))
        cases.append({"groups": rng.choice(list("abcdefg"), n), "train": train, "test": test})
    expect_function(
        leaked_share,
        right=lambda groups, train, test: np.isin(groups[test], groups[train]).mean(),
        cases=cases,
        mistakes=[
            (
                lambda groups, train, test: np.isin(groups[test], groups[train]).sum(),
                say("That is a count. Give it as a share of the test rows."),
            ),
            (
                lambda groups, train, test: (
                    np.isin(groups[test], groups[train]).sum() / len(groups)
                ),
                say("That divides by all the rows. Divide by the number of test rows."),
            ),
            (
                lambda groups, train, test: 1 - np.isin(groups[test], groups[train]).mean(),
                say("That is the share of the test rows whose group is new."),
            ),
            (
                lambda groups, train, test: np.isin(test, train).mean(),
                say(
                    "That is always 0, which comparing row numbers gives, and so does handing "
                    "`np.isin` a set. Compare arrays of the rows' groups."
                ),
            ),
            (
                lambda groups, train, test: np.isin(groups[train], groups[test]).mean(),
                say("That is a share of the training rows. Ask about each test row instead."),
            ),
            (
                lambda groups, train, test: np.isin(np.unique(groups[test]), groups[train]).mean(),
                say("That counts groups. A group with three test rows must count three times."),
            ),
        ],
        read=read_number,
    )
    return say("Run it on any split before you trust the score. With `group_k_fold` it gives 0.")


@exercise
def check_center(center: Function) -> str:
    tables = [
        ([[0, 10], [2, 30], [7, 20]], [[9, 0], [5, 12]]),
        ([[1, 8, 0.5], [2, 3, 0], [9, 4, 1.5], [2, 6, 4]], [[4, 4, 7]]),
    ]
    expect_function(
        center,
        right=lambda train, test: (train - train.mean(axis=0), test - train.mean(axis=0)),
        cases=[
            {"X_train": np.array(train, float), "X_test": np.array(test, float)}
            for train, test in tables
        ],
        mistakes=[
            (
                lambda *both: [table - np.vstack(both).mean(axis=0) for table in both],
                say("That mean includes the test rows, which is the leak."),
            ),
            (
                lambda train, test: (train - test.mean(axis=0), test - test.mean(axis=0)),
                say("That mean is learned from the test rows, which is the leak."),
            ),
            (
                lambda train, test: (train - train.mean(axis=0), test - test.mean(axis=0)),
                say("The test rows use their own mean. What if only one new image arrives?"),
            ),
            (
                lambda train, test: (train - train.mean(axis=0), test),
                say("The test rows haven't moved. They must move as far as the training rows did."),
            ),
            (
                lambda train, test: (train - train.mean(), test - train.mean()),
                say("That is one mean for the whole table. Each column needs its own: `axis=0`."),
            ),
            (
                lambda train, test: (test - train.mean(axis=0), train - train.mean(axis=0)),
                say("The two tables are swapped. Return the training rows first."),
            ),
            (
                lambda train, test: train - train.mean(axis=0),
                say("Those are the new training rows. Return the new test rows as well."),
            ),
        ],
    )
    return say(
        "Learn from the training rows, apply to both: every learned step follows this pattern."
    )
