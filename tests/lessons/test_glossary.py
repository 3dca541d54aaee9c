"""The glossary, and the ways to where a term is taught."""

import re
from collections import Counter
from pathlib import Path

import pytest

import outofsample as oos
from outofsample import lessons as package
from outofsample.lessons import NAMES, course, glossary
from outofsample.live.words import as_plain
from outofsample.runtime.typeset import explanation

from .walking import visit_to

SPELLINGS = (("isation", "ization"), ("ised", "ized"), ("neighbour", "neighbor"))
# Synonyms that look nothing like their terms, each checked against its definition.
SAME_MEANING = {
    "632+", "632 plus", "corrected AIC", "area under the curve", "exhaustive search",
    "out-of-fold prediction", "k-fold", "CV error", "df", "regret", "cost of choosing",
    "covariate", "explanatory variable", "dummy variable", "predictor", "L1 penalty", "hat value",
    "log", "σ²", "R squared", "coefficient of determination", "shrinkage", "penalised regression",
    "penalized regression", "bootstrap sample", "L2 penalty", "Tikhonov regularisation",
    "Tikhonov regularization", "receiver operating characteristic", "convex combination",
    "super learner", "true function", "regression function", "hyperparameter",
}  # fmt: skip


def names_of(term):
    return {glossary.plain(name) for name in (term.name, *term.synonyms, *term.related)}


def test_each_name_has_one_short_definition():
    counts = Counter(name for term in glossary.terms() for name in names_of(term))
    assert [name for name, times in counts.items() if times > 1] == []
    for term in glossary.terms():
        assert len(term.definition) <= 200 and term.definition.endswith("."), term.name


def resembles(synonym, term):
    """It is an abbreviation, or shares the start of a word with the name."""
    starts = [{word[:4] for word in glossary.plain(each).split()} for each in (synonym, term.name)]
    return synonym.isupper() or bool(starts[0] & starts[1])


def test_a_synonym_means_its_term():
    """A word that only belongs with a term must be `related`, or it shows the wrong definition."""
    unlike = {
        each for term in glossary.terms() for each in term.synonyms if not resembles(each, term)
    }
    assert unlike == SAME_MEANING


def test_no_name_is_the_plural_of_another_term():
    owners = {name: term for term in glossary.terms() for name in names_of(term)}
    assert [name for name, term in owners.items() if owners.get(f"{name}s", term) != term] == []


def test_true_error_is_said_only_where_noise_is_left_out():
    """Elsewhere the words are “true test error”."""
    files = Path(package.__file__).parent.glob("*/*.py")
    said = {each.parent.name for each in files if "true error" in each.read_text("utf-8").lower()}
    assert said == {"splitting", "aggregation"}


def test_both_spellings_are_there():
    for term in glossary.terms():
        for name in (names := names_of(term)):
            for british, american in SPELLINGS:
                assert name.replace(british, american) in names, name


def test_a_term_is_named_where_it_is_taught():
    lessons, unnamed = {lesson.name: lesson for lesson in course()}, []
    for term in glossary.terms():
        visit = visit_to(term.lesson, scene=term.scene)
        screen = visit.screen()
        spoken = [screen.content(slot) for slot in screen.story.parts if slot != "answer"]
        titles = [lessons[term.lesson].label, screen.view.label, screen.scene.title]
        spoken += [screen.content("sentence-0"), explanation(screen.lesson)]
        words = glossary.plain(as_plain(" ".join([*titles, *spoken])))
        if not any(re.search(rf"(?<![a-z]){re.escape(name)}", words) for name in names_of(term)):
            unnamed.append(f"{term.name} in {term.lesson}/{term.scene}")
    assert not unnamed, "; ".join(unnamed)


@pytest.mark.parametrize(
    ("words", "lesson"),
    [("lasso", "shrinkage"), ("Regularization", "shrinkage"), ("stacking", "aggregation"),
     ("LOOCV", "worksheet"), ("out of bag", "bootstrap"), ("Akaike", "criteria"),
     ("validation sets", "overfitting")],
)  # fmt: skip
def test_a_term_opens_the_scene_that_teaches_it(words, lesson):
    live = oos.lesson(words)
    assert repr(lesson) in repr(live) and live.scene


def test_a_lesson_s_name_outranks_a_term_and_a_typo_gets_a_hint():
    assert [glossary.locate(name) for name in NAMES] == [(name, "") for name in NAMES]
    with pytest.raises(ValueError, match="Did you mean “lasso”"):
        oos.lesson("laso")
