"""`lemmacheck width`, as typed."""

from lemmacheck import min_width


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
