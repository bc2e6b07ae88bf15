import json
import math

import pytest
from flint import fmpz

from lemmacheck import InputError, lattice_count
from lemmacheck.cli import count, separation


@pytest.fixture
def run(capsys):
    def run(module, *arguments, **options):
        module.command(*arguments, **options, as_json=True)
        return json.loads(capsys.readouterr().out)

    return run


def test_a_count_of_over_4300_digits_is_printed_whole(run):
    text = run(count, dim=10**9, radius="30")["count"]
    assert len(text) > 4300 and fmpz(text) == lattice_count(dim=10**9, radius=30)


def test_an_estimate_is_never_called_a_count(run):
    result = run(count, dim=1000, radius="10^6")
    assert result["count"] is None and result["exact"] is False
    volumes = [row["value"] for row in result["bounds"] if "sqrt(d)/2" in row["name"]]
    assert volumes[0] < result["estimate"] < volumes[1] and all(v.endswith("e+5114") for v in volumes)
    with pytest.raises(InputError, match="limit"):
        run(count, dim=1000, radius="10^6", method="mpmath")


def test_separation_prints_30_digits_and_both_widths(run):
    result = run(separation, "sin(1000*pi*x)", dim=10, degree=100, eps="1/2", weight_bound="2")
    assert result["A"] == "0.707106781186543672616393454416"
    assert result["low_degree_energy"] == "4.56931443997061258901989893239e-15"
    A, root = float(result["A"]), math.sqrt(math.comb(109, 9) - math.comb(107, 9))

    def least_squared_error(r):
        return A * (A - (2 * r * 2 * (math.sqrt(40) * 2 + 2) + 4) / root)

    r = int(result["depth2_width"])
    assert least_squared_error(r) <= 1 / 4 < least_squared_error(r - 1)
    assert int(result["depth3_width"]) == pytest.approx(16 * 100 * 1000 * math.pi * 2, rel=1e-6)


def test_separation_says_what_it_could_not_settle(run):
    assert run(separation, "x^2", dim=3, degree=3)["A_enclosure"] == ["0", "0"]
    hidden = run(separation, "pi*x", dim=3, degree=2)
    assert (hidden["A"], hidden["A_resolved"], hidden["depth2_width"]) == ("0", False, "0")
    assert run(separation, "sign(x)", dim=3, degree=2)["depth3_width"] is None
    assert run(separation, "sqrt(abs(x))", dim=3, degree=2)["depth3_width"] is None
    assert float(run(separation, "3*abs(x - 1/3)", dim=3, degree=2)["lipschitz"]) == pytest.approx(3)


@pytest.mark.parametrize("eps", ["0", "-1", "y", "1/0", "9^9^9^9"])
def test_separation_refuses_a_bad_error(run, eps):
    with pytest.raises(InputError, match="--eps"):
        run(separation, "x", dim=3, degree=1, eps=eps)
