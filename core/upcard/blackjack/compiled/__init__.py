"""The rulebook as tables, for the solvers and the simulator."""
