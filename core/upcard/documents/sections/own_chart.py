"""The chart that the user plays, whole, so that the document needs no shelf."""

from upcard.documents.charts import SavedChart, chart_from, saved_chart

BLANK = None
Saved = SavedChart
write = saved_chart
read = chart_from
