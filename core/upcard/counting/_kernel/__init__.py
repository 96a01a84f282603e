"""The compiled simulator. It takes and returns plain numbers."""
