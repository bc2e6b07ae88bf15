"""`lemmacheck width`, as typed."""

import pytest

from lemmacheck import InputError, min_width


def test_json_has_the_results_attributes_and_a_plot_is_drawn(lemmacheck, tmp_path):
    ran = lemmacheck(
        "width", "-sin(pi*x1)", "--dim", 1, "--eps", "1/8", "--seed", 3, "--json", "--plot", "a/w.png"
    )
    result = min_width("-sin(pi*x1)", dim=1, eps=0.125, seed=3, jobs=1)
    assert (ran.status, ran.err) == (0, "")
    assert (ran.json["min_width"], ran.json["interval"]) == (result.min_width, list(result.interval))
    assert all(hasattr(result, name) for name in ran.json)
    assert (tmp_path / "a" / "w.png").read_bytes().startswith(b"\x89PNG")


def test_a_target_out_of_reach(lemmacheck, tmp_path):
    ran = lemmacheck("width", "sin(40*x1)", "--dim", 2, "--eps", 0.1, "--max-width", 30, "--plot", "w.svg")
    assert ran.out.startswith("MinWidth: more than 30\n95% interval: at least 31\n")
    assert (tmp_path / "w.svg").exists()


def test_bad_input(lemmacheck):
    ran = lemmacheck("width", "log(x1)", "--dim", 1, "--eps", 0.1)
    assert ran.status == 2 and "the target is undefined (NaN) at x = (-" in ran.err
    ran = lemmacheck("width", "x1", "--dim", 1, "--eps", 0.1, "--plot", "w.doc")
    assert ran.status == 2 and "must end in .png" in ran.err


@pytest.mark.parametrize(
    ("target", "dim", "measure"),
    [
        ("1/x1", 1, "cube"),
        ("1/sqrt(abs(x1))", 1, "cube"),
        ("tan(2*x1)", 3, "cube"),
        ("1/(x1^2 + x2^2)", 2, "cube"),
        ("exp(x1^2/3)", 1, "gaussian"),
    ],
)
def test_a_target_that_is_not_square_integrable_is_refused(target, dim, measure):
    with pytest.raises(InputError, match="square-integrable"):
        min_width(target, dim=dim, eps=0.1, measure=measure, jobs=1)


@pytest.mark.parametrize(
    ("target", "measure"),
    [
        ("log(abs(x1))", "cube"),
        ("abs(x1)^(-1/4)", "cube"),
        ("1/(x1^2 + 1/10000)", "cube"),
        ("exp(x1)", "gaussian"),
    ],
)
def test_a_target_with_a_finite_norm_is_measured(target, measure):
    assert min_width(target, dim=1, eps=0.01, measure=measure, trials=1, max_width=5, jobs=1).more_than == 5
