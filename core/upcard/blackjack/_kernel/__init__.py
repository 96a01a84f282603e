"""The compiled recursion. It takes and returns plain numbers."""
