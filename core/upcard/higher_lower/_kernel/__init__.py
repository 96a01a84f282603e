"""The compiled solvers. They take and return plain numbers."""
