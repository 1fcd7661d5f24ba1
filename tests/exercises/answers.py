"""Answers as students write them. Each is the value, or the function, that the check is handed.

A wrong one comes with a part of what it must be told. An exercise need not be listed.
"""

PLAIN = "differs from what was expected"

# What the answers below use, besides the lesson's own imports.
HELPERS = """
import random
from collections import Counter
from fractions import Fraction

import pandas as pd
from sklearn import model_selection as selection
from sklearn.linear_model import LinearRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline

from helpers import KNNClassifier, cross_validate, stratified_k_fold

def shuffled(n, seed):
    return np.random.default_rng(seed).permutation(n)

def cut(order, count):
    return order[:count], order[count:]

def squares(X, x):
    return ((X.astype(float) - x) ** 2).sum(axis=1)

def scores(X, y, train_size=0.8, seeds=range(20)):
    splits = [holdout(y, train_size, seed=seed) for seed in seeds]
    return cross_validate(KNNClassifier(4), X, y, splits).fold_scores

def hits(X, y, folds, choose_k):
    return [knn_predict(X[a], y[a], X[b], choose_k(a)) == y[b] for a, b in folds]

def misses(X, y):
    return y - selection.cross_val_predict(LinearRegression(), X, y, cv=len(y))

def loo(X, y, k=1):
    return np.mean(KNeighborsClassifier(k).fit(X, y).predict(None) == y)

def center_in_place(train, test):
    test -= train.mean(axis=0)
    train -= train.mean(axis=0)
    return train, test
"""

RIGHT = {
    "00.1": [
        "lambda t: [sum(row) for row in t]",
        "lambda t: map(sum, t)",
        "lambda t: t.sum(axis=-1, keepdims=True)",
        "lambda t: pd.DataFrame(t).sum(axis=1)",
    ],
    "00.2": [
        "lambda t, y, c: [row for row, label in zip(t, y) if label == c]",
        "lambda t, y, c: t[np.where(y == c)]",
        "lambda t, y, c: pd.DataFrame(t)[y == c]",
    ],
    "00.3": [
        "lambda a, p: 1 - sum(a != p) / len(a)",
        "lambda a, p: Fraction(int(sum(a == p)), len(a))",
        "lambda a, p: f'{np.mean(a == p):.1%}'",
    ],
    "01.1": ["np.arange(400).reshape(20, 20)[3, 5]", "65.0", "'６５'"],
    "01.2": [
        "lambda image, t: [int(value < t) for row in image for value in row]",
        "lambda image, t: np.where(image >= t, 0.0, 1.0).flatten()",
        "lambda image, t: (image < t).flat",
    ],
    "01.3": [
        "np.mean",
        "lambda image: 0.8 * np.median(image)",
        "lambda image: image.mean() - image.std()",
        "lambda image: image.min() + np.ptp(image) // 2",
    ],
    "02.1": ["np.linalg.norm([3, 4, 12])", "169**0.5", "'13'"],
    "02.2": [
        "lambda X, y, x: y[[np.linalg.norm(X - x.astype(int), axis=1).argmin()]]",
        "lambda X, y, x: knn_predict(X, y, [x], k=1)",
        "lambda X, y, x: min(zip(squares(X, x), y), key=lambda pair: pair[0])[1]",
    ],
    "02.3": [
        "lambda v: max(v, key=v.count)",
        "lambda v: Counter(v).most_common(1)[0][0]",
        "lambda v: vote(np.array([v]))",
    ],
    "03.1": ["1 - 24 / 25", "1 / (250 * (1 - 0.9))", "'4%'", "'4 percentage points'"],
    "03.2": [
        "lambda n, size, seed: holdout(range(n), size, seed=seed)",
        "lambda n, size, seed: cut(random.Random(seed).sample(range(n), n), round(n * size))",
        "lambda n, size, seed: map(iter, np.split(shuffled(n, seed), [int(n * size + 0.5)]))",
    ],
    "03.3": ["max(s := scores(X_few, y_few)) - np.mean(s)", "0.27", "'26.7%'"],
    "04.1": ["0.75, 0.6", "'75%', '60 percent'", "Fraction(6, 8), '6 out of 10'"],
    "04.2": [
        "lambda y: stratified_holdout(y, 0.8, seed=5).test",
        "lambda y: set(np.argsort(y)[::5])",
        "lambda y: np.argsort(np.argsort(y)) % 5 == 0",
    ],
    "04.3": [
        "lambda a, p: np.mean(2 / (1 / precision(a, p) + 1 / recall(a, p)))",
        "lambda a, p: np.mean([2 * sum((a == c) & (p == c)) / (sum(a == c) + sum(p == c))"
        " for c in set(a)])",
        "lambda a, p: np.float32(f1(a, p).mean())",
    ],
    "05.1": ["300 * 5 / 6, 5", "'250 images', '5 models'", "'250张', '5个模型'"],
    "05.2": [
        "lambda s, n: np.average(s, weights=n)",
        "lambda s, n: sum(round(a * b) for a, b in zip(s, n)) / sum(n)",
        "lambda s, n: np.repeat(s, n).mean()",
    ],
    "05.3": [
        "lambda y, n: stratified_k_fold(y, n, seed=3).fold_of",
        "lambda y, n: np.argsort(np.argsort(y)) % n",
        "lambda y, n: (n - 1.0 - turn % n for turn in np.argsort(np.argsort(y)))",
    ],
    "06.1": [
        "NeighborTable([[0], [1], [4], [5], [9]], list('AAABB'))"
        ".cross_validate(leave_one_out(range(5)), 1).accuracy",
        "'3/5'",
        "'60％'",
    ],
    "06.2": [
        "lambda table, y: [y[row[1]] for row in table]",
        "lambda table, y: y[table[:, 1:2]]",
        "lambda table, y: [y[row[row != at][0]] for at, row in enumerate(table)]",
    ],
    "06.3": ["3000 * 60 / 3600", "'50 hours'", "'约50个小时'"],
    "07.1": ["0.88", "'7/8'", "'87.5%'"],
    "07.2": [
        "lambda ks, c, t: ks[max(c) - c < t][-1]",
        "lambda ks, c, t: max(k for k, s in zip(ks, c) if s + t >= max(c))",
        "lambda ks, c, t: ks[np.isclose(c, c.max(), atol=t)][-1:]",
    ],
    "07.3": [
        "lambda X, y, f, ks: cross_validate(TunedKNN(ks), X, y, f).accuracy",
        "lambda X, y, f, ks: np.hstack(hits(X, y, f, lambda a: best_k(X[a], y[a], ks))).mean()",
        "lambda X, y, f, ks: round(cross_validate(TunedKNN(ks), X, y, f).accuracy, 2)",
    ],
    "08.1": ["0.07", "0.12 * 0.3**0.5", "'6.6%'"],
    "08.2": [
        "lambda a, b, t: sum(x <= t <= y for x, y in zip(a, b)) / len(a)",
        "lambda a, b, t: 1 - np.mean((a > t) | (b < t))",
        "lambda a, b, t: np.mean((a - t) * (b - t) <= 0)",
    ],
    "08.3": [
        "lambda d: np.setdiff1d(np.arange(len(d)), d)[::-1]",
        "lambda d: np.where(np.bincount(d, minlength=len(d)) == 0)",
        "lambda d: np.argwhere(np.bincount(d, minlength=len(d)) == 0)",
        "lambda d: ~np.isin(range(len(d)), d)",
    ],
    "09.1": [
        "'B D E'",
        "'steps b, d & e'",
        "'步骤ｂ、ｄ和ｅ。'",
        "{'e', 'b', 'd'}",
        "'(b) (d) (e)'",
    ],
    "09.2": [
        "lambda g, a, b: sum(writer in g[a] for writer in g[b]) / len(b)",
        "lambda g, a, b: pd.Series(g[b]).isin(g[a]).mean()",
        "lambda g, a, b: np.mean([g[row] in set(g[a]) for row in b])",
    ],
    "09.3": [
        "lambda a, b: [(each - sum(a) / len(a)).tolist() for each in (a, b)]",
        "lambda a, b: (np.round(each - a.mean(axis=0), 2) for each in (a, b))",
        "center_in_place",
    ],
    "10.1": ["9 + 9 + 36", "np.array([54.0])", "'54'"],
    "10.2": [
        "lambda X, y: [sum(misses(X, y) ** 2)]",
        "lambda X, y: round(misses(X, y) @ misses(X, y), 2)",
        "lambda X, y: cross_validate(LeastSquares(), X, y, leave_one_out(y)).press",
    ],
    "10.3": [
        "where_it_stops_falling(press_curve(X_top, y_ink, 'pcr', 20, folds))",
        "12",
        "'12 components'",
    ],
    "11.1": [
        "StratifiedKFold(n_splits=10, shuffle=True, random_state=42)",
        "selection.RepeatedStratifiedKFold(n_splits=10, n_repeats=1, random_state=1)",
        "StratifiedKFold(10, shuffle=True, random_state=np.int64(7))",
    ],
    "11.2": ["loo(X_rough, y_iris)", "0.89", "'134/150'"],
    "11.3": [
        "Pipeline([('scale', StandardScaler()), ('classify', SVC(kernel='linear'))])",
        "make_pipeline(make_pipeline(StandardScaler()), svc)",
        "make_pipeline(StandardScaler(), SVC(kernel='linear')).fit(X_iris, y_iris)",
    ],
    "12.1": [
        "lambda g: [np.count_nonzero(np.diff(g, axis=axis)) for axis in (1, 0)]",
        "lambda g: ((g[:, 1:] != g[:, :-1]).sum(), (g[1:] ^ g[:-1]).sum())",
        "lambda g: np.array([(np.diff(each) ** 2).sum() for each in (g, g.T)])",
    ],
    "12.2": [
        "loo(sum(np.split(X_few, 8, axis=1)), y_few)",
        "loo(X_few.reshape(-1, 8, 49).mean(axis=1), y_few)",
        "'78%'",
    ],
    "12.3": [
        "next(n for n in range(1, 99) if wilson_interval(n, n).low > 0.9)",
        "35.0",
        "'35 drawings'",
    ],
    "14.1": ["0.29", "'74/256'", "Fraction(37, 128)"],
    "14.2": [
        "lambda s, others: np.mean(np.append(others, s) >= s)",
        "lambda s, others: 1 - sum(each < s for each in others) / (len(others) + 1)",
    ],
    "14.3": [
        "lambda p: [int(each * len(p) <= 0.05) for each in p]",
        "lambda p: np.where(p <= 0.05 / p.size, 1.0, 0.0)",
        "lambda p: [each <= 0.05 / len(p) for each in p]",
    ],
    "13.1": ["25 / 10", "'2.5'", "standardize(np.c_[[110, 110, 130, 130]], np.array([[145]]))"],
    "13.2": [
        "lambda a, b: pd.Series(b).fillna(pd.Series(a).median())",
        "lambda a, b: np.nan_to_num(b, nan=np.nanmedian(a))",
    ],
    "13.3": ["lambda a, b: np.mean(b == Counter(a).most_common(1)[0][0])"],
    "15.1": ["360 / 840", "0.43", "'42.9%'", "'3/7'"],
    "15.2": [
        "lambda a, s, w: max(t for t in s if np.mean(s[a] >= t) >= w)",
        "lambda a, s, w: roc_curve(a, s)[2][np.argmax(roc_curve(a, s)[1] >= w)]",
        "lambda a, s, w: np.sort(s[a])[-int(np.ceil(w * a.sum()))]",
    ],
    "15.3": [
        "lambda a, s: np.mean([(p > n) + 0.5 * (p == n) for p in s[a] for n in s[~a]])",
        "lambda a, s: (np.sign(np.subtract.outer(s[a], s[~a])).mean() + 1) / 2",
    ],
}

WRONG = {
    "00.1": [
        ("lambda t: sum(t)", "totals of the columns"),
        ("lambda t: [6, 150]", PLAIN),
        ("lambda t: t.sum(axis=1).astype(int)", PLAIN),
    ],
    "00.2": [
        ("lambda t, y, c: np.where(y == c)[0]", "row numbers"),
        ("lambda t, y, c: t[y == 'cat']", PLAIN),
        ("lambda t, y, c: np.unique(t[y == c], axis=0)", PLAIN),
    ],
    "00.3": [
        ("lambda a, p: 100 * np.mean(a != p)", "share of wrong answers"),
        ("lambda a, p: np.mean(np.isin(p, a))", PLAIN),
        ("lambda a, p: round(np.mean(a == p), 1)", PLAIN),
    ],
    "01.1": [("103", "column by column"), ("8", PLAIN), ("(3, 5)", "one number")],
    "01.2": [
        ("lambda image, t: (image < t).ravel('F')", "column by column"),
        ("lambda image, t: (image < 255).ravel()", PLAIN),
        ("lambda image, t: image[image < t]", PLAIN),
    ],
    "01.3": [
        ("lambda image: 0.5 * (image.max() + image.min())", "wraps around"),
        ("lambda image: 128", "The paper here is as dark as 107"),
        ("lambda image: image.min() + 1", "The ink here is as light as"),
        ("np.median", "The paper here"),
        ("lambda image: np.nan", "not below your threshold"),
        ("lambda image: image < 128", "one number"),
    ],
    "02.1": [("4.36", "before you add"), ("13.01", PLAIN)],
    "02.2": [
        ("lambda X, y, x: y[np.argmin([np.sum((row - x) ** 2) for row in X])]", "wraps around"),
        ("lambda X, y, x: y[((X - x).astype(float) ** 2).sum(axis=1).argmin()]", "wraps around"),
        ("lambda X, y, x: y[((X.astype('int16') - x) ** 2).sum(axis=1).argmin()]", PLAIN),
        ("lambda X, y, x: y[abs(X.astype(int) - x).max(axis=1).argmin()]", PLAIN),
        ("lambda X, y, x: min(zip(squares(X, x), y))[1]", PLAIN),
        ("lambda X, y, x: knn_predict(X, y, [x], k=3)", PLAIN),
    ],
    "02.3": [
        ("lambda v: max(sorted(v), key=v.count)", "by the alphabet"),
        ("lambda v: max(set(v), key=v.count)", "Not yet"),
        ("lambda v: sorted(v, key=v.count)[-1]", "farthest member"),
        ("lambda v: Counter(v).most_common(1)", PLAIN),
    ],
    "03.1": [("4", "in percent"), ("0.4", "all 250"), ("0.1", PLAIN), ("0", PLAIN)],
    "03.2": [
        ("lambda n, size, seed: cut(shuffled(n, seed), int(n * size))", "6.8, which rounds to 7"),
        ("lambda n, size, seed: cut(shuffled(n, seed), round(n * size))[::-1]", "has 3 rows"),
        ("lambda n, size, seed: cut(shuffled(n, seed) + 1, round(n * size))", "no row 10"),
        ("lambda n, size, seed: cut(range(n), round(n * size))", "all give the same split"),
        ("lambda n, size, seed: cut(shuffled(n, None), round(n * size))", "The same seed"),
        ("lambda n, size, seed: cut(shuffled(n, seed or None), round(n * size))", "The same seed"),
        ("lambda n, size, seed: cut(shuffled(n, seed % 2), round(n * size))", "on the same side"),
        ("lambda n, size, seed: (range(7), range(6, n))", "Row 6 is on both sides"),
        ("lambda n, size, seed: (range(7), range(8, n))", "Row 7 appears 0 times"),
        ("lambda n, size, seed: shuffled(n, seed)", "two lists"),
    ],
    "03.3": [
        ("np.ptp(scores(X_few, y_few))", "minus the worst"),
        ("max(s := scores(X_few, y_few, seeds=[0] * 20)) - np.mean(s)", "its own seed"),
        ("max(s := scores(X_few, y_few)) - np.median(s)", PLAIN),
    ],
    "04.1": [("60, 75", "That is the recall"), ("0.75, 0.75", "That is the precision.")],
    "04.2": [
        ("lambda y: stratified_holdout(y, 0.8).train", "You pick 4 of the 5 rows of class a"),
        ("lambda y: range(0, len(y), 5)", "A fifth is"),
        ("lambda y: [np.flatnonzero(y == c)[::5] for c in set(y)]", "list of lists"),
        ("lambda y: np.sort(y)[::5]", "row numbers"),
        ("lambda y: [0, 5, 5]", "Row 5 appears 2 times"),
        ("lambda y: [0, 5, -1]", "no row -1"),
    ],
    "04.3": [
        ("lambda a, p: 2 / (1 / precision(a, p).mean() + 1 / recall(a, p).mean())", "too early"),
        ("lambda a, p: f1(a, p).sum() / 2", PLAIN),
    ],
    "05.1": [("50, 5", "one fold"), ("250, 1", "tested on"), ("240, 5", PLAIN)],
    "05.2": [
        ("lambda s, n: np.mean(s * n)", "number of folds"),
        ("lambda s, n: 0.8", PLAIN),
        ("lambda s, n: sum(map(int, s * n)) / sum(n)", PLAIN),
    ],
    "05.3": [
        ("lambda y, n: np.arange(len(y)) % n", "[2, 0] rows of class a"),
        ("lambda y, n: np.argsort(y) % n", "to their positions"),
        ("lambda y, n: pd.Series(y).groupby(y).cumcount() % n", "starts again at fold 0"),
        ("lambda y, n: stratified_k_fold(y, n).fold_of + 1", "no fold 2"),
        ("lambda y, n: stratified_k_fold(y, n).fold_of.astype(str)", "no text"),
        ("stratified_k_fold", "one fold number for each"),
    ],
    "06.1": [("'100%'", "own neighbor"), ("80", "only one mistake"), ("0.5", PLAIN)],
    "06.2": [("lambda table, y: y", "own labels"), ("lambda table, y: y[table[:, -1]]", PLAIN)],
    "06.3": [("'3,000'", "minutes"), ("'50 minutes'", "one number"), ("0.17", "10-fold")],
    "07.1": [("0.75", "two models"), ("0.9", PLAIN), ("88", "in percent")],
    "07.2": [
        ("lambda ks, c, t: np.where(c >= c.max() - t)[0][-1]", "position"),
        ("lambda ks, c, t: ks[c >= c.max() * (1 - t)].max()", "as a share"),
        ("lambda ks, c, t: ks[c >= c.max() - 0.02].max()", PLAIN),
    ],
    "07.3": [
        ("lambda X, y, f, ks: np.hstack(hits(X, y, f, lambda a: best_k(X, y, ks))).mean()", "all"),
        ("lambda X, y, f, ks: cross_validate(TunedKNN(range(1, 5)), X, y, f).accuracy", PLAIN),
        (
            "lambda X, y, f, ks: cross_validate(TunedKNN(ks), X, y, stratified_k_fold(y)).accuracy",
            PLAIN,
        ),
    ],
    "08.1": [("0.027", "naive"), ("0.064", PLAIN), ("0.06", "not by n"), ("0.02", PLAIN)],
    "08.2": [
        ("lambda a, b, t: np.mean((a < t) * (t < b))", "begin or end at the truth"),
        ("lambda a, b, t: np.mean(a <= t <= b)", "ValueError"),
        ("lambda a, b, t: np.mean((a <= 0.8) & (0.8 <= b))", PLAIN),
    ],
    "08.3": [
        ("lambda d: np.flatnonzero(np.bincount(d) == 0)", "highest row drawn"),
        ("np.unique", "were drawn"),
        ("lambda d: set(range(5)) - set(d)", PLAIN),
    ],
    "09.1": [
        ("'b and e'", "2 of the 3"),
        ("'a and b, d, e'", "Step a"),
        ("'bcde'", "Step c"),
        ("'not b, d or e'", "Answer with letters"),
        ("[2, 4, 5]", "Answer with letters"),
        ("''", "Answer with letters"),
    ],
    "09.2": [
        ("lambda g, a, b: len(set(g[a]) & set(g[b])) / len(set(g[b]))", "counts groups"),
        ("lambda g, a, b: len(set(g[a]) & set(g[b])) / len(b)", PLAIN),
    ],
    "09.3": [
        ("lambda a, b: [each - np.r_[a, b].mean(0) for each in (a, b)]", "includes the test rows"),
        ("lambda a, b: [(each - a.mean(0)) / a.std(0) for each in (a, b)]", PLAIN),
        ("lambda a, b: [each - np.median(a, axis=0) for each in (a, b)]", PLAIN),
    ],
    "10.1": [("np.var([2, 2, 8]) * 3", "all three"), ("36", PLAIN)],
    "10.2": [
        ("lambda X, y: np.mean(misses(X, y) ** 2)", "their sum"),
        ("lambda X, y: sum(misses(X, y)[1:] ** 2)", PLAIN),
        ("lambda X, y: int(sum(misses(X, y) ** 2))", PLAIN),
    ],
    "10.3": [("press_curve(X_top, y_ink, 'pcr', 20, folds).argmin()", "minimum"), ("4", PLAIN)],
    "11.1": [
        ("StratifiedKFold(shuffle=True, random_state=0)", "5 splits"),
        ("StratifiedKFold(10)", "not shuffled"),
        ("StratifiedKFold(10).split(X_iris, y_iris)", "the splitter itself"),
        ("StratifiedKFold(10, shuffle=True)", "different folds"),
        ("KFold(10, shuffle=True, random_state=0)", "A stratified one has [5, 3, 2]"),
        ("selection.StratifiedShuffleSplit(10, random_state=0)", "each row once"),
        ("selection.GroupKFold(10)", "groups"),
        ("stratified_k_fold(y_iris)", "our folds"),
        ("StratifiedKFold", "with its settings"),
        ("'StratifiedKFold'", "with its settings"),
    ],
    "11.2": [
        ("loo(X_rough, y_iris, k=5)", "5 neighbors"),
        ("loo(X_rough, y_iris, k=2)", PLAIN),
        ("np.ones(150)", "their mean"),
    ],
    "11.3": [
        ("np.array([0.9, 0.95])", "not a pipeline"),
        ("make_pipeline(svc)", "None of the steps"),
        ("make_pipeline(svc, StandardScaler())", "The last step is the scaler"),
        ("make_pipeline(StandardScaler(), SVC())", 'kernel="linear"'),
        ("make_pipeline(StandardScaler(), StandardScaler(), svc)", "3 steps"),
        ("Pipeline([('scale', StandardScaler), ('classify', svc)])", "parentheses"),
        ("Pipeline([StandardScaler(), svc])", "a name for each step"),
    ],
    "12.1": [
        ("lambda g: (np.diff(g).sum(), np.diff(g.T).sum())", "cancel"),
        ("lambda g: [(g != np.roll(g, 1, axis)).sum() for axis in (1, 0)]", PLAIN),
        ("lambda g: [np.diff(g, axis=axis).any(axis).sum() for axis in (1, 0)]", PLAIN),
    ],
    "12.2": [
        ("loo(X_few, y_few)", "with directions"),
        ("loo(X_few[:, :49], y_few)", PLAIN),
        ("loo(X_few.reshape(100, 8, 49).max(axis=1), y_few)", PLAIN),
    ],
    "12.3": [("34", "just below"), ("100", PLAIN)],
    "14.1": [("0.145", "one side"), ("0.219", "exactly 6 to 2"), ("0.157", PLAIN)],
    "14.2": [
        ("lambda s, others: (others >= s).mean()", "can give 0"),
        ("lambda s, others: (sum(others > s) + 1) / (others.size + 1)", "ties"),
        ("lambda s, others: (1 + sum(others >= s)) / 1000", PLAIN),
    ],
    "14.3": [
        ("lambda p: np.where(p <= 0.05, 1, 0)", "the only one"),
        ("lambda p: np.flatnonzero(p <= 0.05 / len(p))", "the positions"),
        ("lambda p: np.where(p <= 0.05 / p.size)", "the positions"),
        ("lambda p: p < 0", "[False,  True, False]"),
        ("lambda p: [each for each in p if each <= 0.05 / len(p)]", "True or False"),
        ("lambda p: [p.argmin()]", PLAIN),
    ],
    "13.1": [("2.17", "n − 1"), ("1.49", "the leak"), ("3", PLAIN)],
    "13.2": [
        ("fill_gaps", "the mean"),
        ("lambda a, b: np.where(b == np.nan, np.nanmedian(a), b)", "still there"),
        ("lambda a, b: np.where(np.isnan(b), np.median(a), b)", "skips the gaps"),
        ("lambda a, b: np.where(np.isnan(b), np.sort(a)[len(a) // 2], b)", PLAIN),
    ],
    "13.3": [
        ("lambda a, b: max(Counter(b).values()) / len(b)", "looking at the test labels"),
        ("lambda a, b: max(Counter(a).values()) / len(a)", "on the training labels"),
        ("lambda a, b: np.mean(b == a[0])", PLAIN),
    ],
    "15.1": [
        ("0.9", "the sensitivity"),
        ("360 / 860", "5% of everybody"),
        ("360 / 480", "divides by the false alarms"),
        ("0.5", PLAIN),
    ],
    "15.2": [
        ("lambda a, s, w: min(t for t in s if np.mean(s[a] >= t) >= w)", "lowest"),
        ("lambda a, s, w: max(t for t in s if np.mean(s[a] >= t) > w)", "exactly"),
        ("lambda a, s, w: roc_curve(a, s)[2][roc_curve(a, s)[0] >= w][0]", "false positive"),
        ("lambda a, s, w: s[a].min()", PLAIN),
        ("lambda a, s, w: np.quantile(s[a], 1 - w)", PLAIN),
    ],
    "15.3": [
        ("lambda a, s: np.mean(s[a][:, None] > s[~a])", "tie as a loss"),
        ("lambda a, s: np.mean(s[a][:, None] >= s[~a])", "tie as a win"),
        ("lambda a, s: auc(~a, s)", "the negative wins"),
        ("lambda a, s: s[a].mean() - s[~a].mean()", PLAIN),
    ],
}


def as_code(exercise, answer):
    """The code that a student would run before the exercise's check."""
    return f"{HELPERS}\n{', '.join(exercise.answer_names)} = {answer}"
