import pytest

SQUARES = """
    import flint, mpmath
    from hypothesis import strategies
    options = dict(
        scope=WHOLE, about='integers', over=range(-3, 4), given={'positive': 'n > 0'},
        measure=lambda n: {'n': n, 'cube': n**3}, control=Control('any sign', without='positive'),
    )
    options |= dict(%s)
    lemma.instances('a', %r, **options)
"""


@pytest.mark.parametrize(
    ("options", "conclusion", "verdict", "reason"),
    [
        ("", "cube >= n", "certified", "3 listed instances (4 more did not meet the hypotheses)"),
        ("over=strategies.integers(-9, 9)", "cube >= n", "tested", "generated instances"),
        ("", "cube > n", "refuted", ""),
        ("over=[-1]", "cube > 0", "error", "empty domain"),
        ("", "cube*n >= 0", "error", "the control was not caught"),
        ("measure=lambda n: {'n': n, 'cube': 0.5}", "cube > 0", "error", "cube is a float"),
        ("measure=lambda n: {'n': n, 'cube': True}", "cube > 0", "error", "cube is a bool"),
        ("measure=lambda n: {'n': n}", "cube > 0", "error", "`measure` did not return"),
        ("measure=lambda n: {'n': n, 'c': flint.arb(n, 2)}", "c > 0", "undecided", "not settled"),
        ("measure=lambda n: {'n': n, 'c': mpmath.iv.mpf([n - 2, n])}", "c > 0", "undecided", "not settled"),
        ("measure=lambda n: {'n': n, 'c': (flint.arb(n) / 2**300).exp()}", "c > 1", "certified", "3 listed"),
    ],
)
def test_an_instance_check_claims_no_more_than_it_saw(
    python_paper, check, options, conclusion, verdict, reason
):
    result = check(python_paper(SQUARES % (options, conclusion)))["lemma-1/a"]
    assert result.verdict == verdict
    assert reason in result.reason


def test_an_instance_erratum_has_a_witness_and_a_checked_repair(python_paper, check):
    erratum = "erratum=Erratum(why='one', at=1, repair='cube >= n')"
    result = check(python_paper(SQUARES % (erratum, "cube > n")))["lemma-1/a"]
    assert result.witness == {"instance": "1", "cube": "1", "n": "1"}
    assert (result.as_repaired, result.control.caught) == ("certified", True)


@pytest.mark.parametrize(
    ("slope", "control", "verdict"),
    [("1.5", "0", "tested"), ("2.5", "0", "failed"), ("1.5", "1.2", "error"), ("float('nan')", "0", "error")],
)
def test_an_experiment_passes_only_if_its_control_misses(python_paper, check, slope, control, verdict):
    path = python_paper(f"""
        lemma.experiment(
            'a', '1 <= slope <= 2', scope=part('growth'), false_alarm='none',
            measure=lambda run: Measurement({{'slope': {slope}}}, 'one run'),
            control=Control('flat', lambda run: Measurement({{'slope': {control}}}, 'one run')),
        )
    """)
    assert check(path)["lemma-1/a"].verdict == verdict
