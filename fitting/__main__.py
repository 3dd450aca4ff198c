"""Fit the learner, and measure it by folds of whole subjects.

    python -m fitting                    fit, write the model, and score `wild` through replay
    python -m fitting --score            only fit, and say where F1 is lost
    python -m fitting --no-fit --score swde wild-taught

It needs the labelled corpora in ../shared. Their features are kept in .fitting/, and are
measured again when the code that makes them changes.
"""

import argparse

from fitting import forums, losses, replays
from fitting.cases import cases_of
from fitting.corpora import FOLDS, TASKS, tool
from fitting.stages import fit_all
from gleanery.learning.model import FILE, save


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "--score",
        nargs="*",
        default=["wild"],
        choices=tool()["TASKS"],
        metavar="TASK",
        help="tasks of the measuring tool",
    )
    parser.add_argument("--only", nargs="+", default=["*"], metavar="SITE", help="names or globs")
    parser.add_argument("--no-fit", action="store_true", help="keep the models of the last fit")
    parser.add_argument("--stale", action="store_true", help="fit on the features that are kept")
    parser.add_argument("--misses", action="store_true", help="print each mistake")
    args = parser.parse_args()
    if not args.no_fit:
        tasks = (*TASKS, "columns", "strangers", "made-up", "pinned")
        models, decided = fit_all([c for task in tasks for c in cases_of(task, stale=args.stale)])
        for fold in range(FOLDS):
            save(models[fold], replays.models_file(fold))
        save(models[FOLDS], FILE)
        forums.refit()
        print(*losses.report(decided, misses="wild" if args.misses else None), sep="\n")
    for name in args.score:
        pages = replays.replayed(name, args.only)
        scores = replays.scores(name, pages, lambda miss: args.misses and print(miss[:300]))
        print(f"{name}, by folds:", *(f"{key} {value:.3f}" for key, value in scores.items()))
        if name == "wild":
            print(*replays.reliability(pages), sep="\n")


if __name__ == "__main__":
    main()
