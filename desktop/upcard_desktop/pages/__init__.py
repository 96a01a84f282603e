"""One package or module a page. A page owns its jobs and draws their results."""
