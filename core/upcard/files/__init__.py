"""What users keep: documents, presets and exports."""
