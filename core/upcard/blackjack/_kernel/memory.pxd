# Memory for arrays whose size depends on the rules.

cdef class Memory:
    cdef list blocks
    cdef Py_ssize_t taken

    # Room that lasts until `reuse`, or until this object goes. It is not cleared.
    cdef void *take(self, size_t size) except NULL
    # Hand the same blocks out again: fresh memory would cost as much as an analysis.
    cdef Memory reuse(self)
