"""How each part of a document is written and read: one module for each page.

Keys and defaults are spelled out here, not taken from the classes, so that renaming a field or
changing a default cannot change what an old file means.
"""
