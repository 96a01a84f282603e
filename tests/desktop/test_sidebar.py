from itertools import pairwise


def test_the_rows_do_not_overlap_when_the_window_first_shows(open_window):
    pages = open_window().sidebar.pages
    tops = [pages.visualItemRect(pages.item(row)).top() for row in range(pages.count())]
    assert min(below - above for above, below in pairwise(tops)) >= pages.sizeHintForRow(0)
