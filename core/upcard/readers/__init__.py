"""What users bring: lists of shoes and of cases."""
