"""The tour and the glossary."""
