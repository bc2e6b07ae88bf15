"""The mathematics of approximation. Everything here is serial; work that can be shared takes a `map`.

The names in `__all__` are what a paper's own code may use. Each is imported when first used, because SciPy is
slow to load.
"""

from importlib import import_module
from typing import Any

_HOME = {
    "Cholesky": "cholesky.Cholesky",
    "rounded": "decimals.rounded",
    "Network": "depth_networks.Network",
    "depth3_network": "depth_networks.depth3_network",
    "inner_product_network": "depth_networks.inner_product_network",
    "interpolating_network": "depth_networks.interpolating_network",
    "LatticeFeatures": "features.LatticeFeatures",
    "SphereFeatures": "features.SphereFeatures",
    "directions": "features.directions",
    "draw": "features.draw",
    "draw_biases": "features.draw_biases",
    "relu": "features.relu",
    "Gram": "gram.Gram",
    "hermite_basis": "hermite.basis",
    "hermite_indices": "hermite.indices",
    "hermite_quadrature": "hermite.quadrature",
    "LatticeBall": "lattice_ball.LatticeBall",
    "fact21_bounds": "lattice_bounds.fact21_bounds",
    "CUBE": "measures.CUBE",
    "GAUSSIAN": "measures.GAUSSIAN",
    "SobolPoints": "measures.SobolPoints",
    "midpoint_grid": "measures.midpoint_grid",
    "width_interval": "quantile.interval",
    "width_quantile": "quantile.quantile",
    "ridgelet_weights": "ridgelets.ridgelet_weights",
    "sample_network": "ridgelets.sample_network",
    "legendre_energy": "sphere.energy",
    "harmonic_dimension": "sphere.harmonic_dimension",
    "legendre_polynomials": "sphere.legendre_polynomials",
    "sphere_mean": "sphere.mean",
    "formula_distance": "sphere_distance.formula_distance",
    "sine_distance": "sphere_distance.sine_distance",
    "read_target": "targets.read_target",
    "trigonometric_basis": "trigonometric.basis",
    "lipschitz_polynomial": "truncation.lipschitz_polynomial",
    "sobolev_polynomial": "truncation.sobolev_polynomial",
    "truncate": "truncation.truncate",
    "Problem": "width_trial.Problem",
    "measure_width": "widths.measure_width",
    "middle": "widths.middle",
}

__all__ = list(_HOME)


def __getattr__(name: str) -> Any:
    if name not in _HOME:
        raise AttributeError(f"module 'lemmacheck.approx' has no attribute {name!r}")
    module, _, inner = _HOME[name].partition(".")
    return getattr(import_module(f"lemmacheck.approx.{module}"), inner)
