"""One package or module a page. A page asks its questions and draws their answers."""
