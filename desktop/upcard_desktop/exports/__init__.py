"""Files that a page lets users keep: tables, and the chart as a sheet."""
