"""The dialog that prints the chart, and the answers that it asks for."""
