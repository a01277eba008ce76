"""Tools for authors and engineers, built on the simulation."""
