"""`upcard-desktop --self-check`: does this copy, as installed, give the right answers?"""
