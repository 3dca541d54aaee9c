"""What it costs to choose among K fits."""

from outofsample.live.lesson import Lesson, Question, Scene
from outofsample.studies.splitting.families import ALL, FAMILIES

from . import bound, distant, families, law, procedure, shares

LESSON = Lesson(
    "splitting",
    "The cost of choosing",
    "What does choosing cost?",
    views=[procedure.VIEW, law.VIEW, bound.VIEW, families.VIEW, distant.VIEW, shares.VIEW],
    scenes=[
        Scene(
            "split",
            "Fit, then pick",
            "procedure",
            {"curve": "sine", "seed": 2},
            "One half fits every degree and the other half picks. It is noisy too, so it can miss "
            "the best.",
        ),
        Scene(
            "same-half",
            "Without the split",
            "procedure",
            {"curve": "sine", "seed": 2, "judge": procedure.SAME},
            "Why hold rows back? Let the half that fitted the curves also judge them.",
            Question(
                "Which curve does it pick?",
                procedure.own_favourite,
                procedure.WINNERS,
                shows=[procedure.fit],
            ),
        ),
        Scene(
            "rivals",
            "Rivals",
            "rivals",
            {"n": 200, "candidates": law.MANY},
            "Now the hard case: the truth is a candidate, hidden among rivals at a confusing "
            "distance.",
            Question(
                f"Go from {law.FEW} candidates to {law.MANY:,}. By what factor does the cost grow?",
                law.growth,
                shows=[law.scores],
            ),
        ),
        Scene(
            "real-family",
            "A real family",
            "families",
            {"curve": "step", "n": 100, "family": ALL, "candidates": FAMILIES[ALL].size},
            "Most members of a real family are never tempting, so its cost levels off below the "
            "rivals’.",
            Question(
                "Which family’s pick lands closest to this truth?",
                families.best_family,
                families.SINGLE_LABELS,
                shows=[families.data],
            ),
        ),
        Scene(
            "distant-truth",
            "A distant truth",
            "distant",
            {"n": distant.FEW},
            "Both candidates are far off, and whatever n is, the truth sits where they are hard "
            "to tell apart.",
            Question(
                f"Go from {distant.FEW} rows to {distant.MANY:,}. What happens to the cost?",
                distant.fall,
                tuple(distant.FACTORS),
                shows=[distant.picks],
            ),
        ),
        Scene(
            "sharing",
            "Sharing the rows",
            "shares",
            {"curve": "sine"},
            "One sample has to pay for both jobs: fitting the polynomials, and picking a degree.",
            Question("Which way ends closest to the truth?", shares.best_way, shares.WAYS),
        ),
    ],
)
